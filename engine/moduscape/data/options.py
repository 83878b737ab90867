"""How to read a file and what to leave out. Whatever is not given is worked out."""

from typing import Any, Literal

import pydantic
from pydantic import Field

from moduscape.core.dataset import Kind
from moduscape.core.errors import SettingsError
from moduscape.data.edge_sources import SOURCES

type DecimalMark = Literal["point", "comma"]

CHANNELS = (
    "neighborhood",
    "fusion",
    "cooccurrence",
    "coexpression",
    "experiments",
    "databases",
    "textmining",
)


class ReadOptions(pydantic.BaseModel):
    """Each field is also a command-line option. A column is a title, or a number from 1."""

    model_config = pydantic.ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True
    )

    kind: Kind | None = Field(default=None, description="What the file holds.")
    sheet: str | None = Field(default=None, description="The workbook's sheet, by name or number.")
    heading: bool | None = Field(
        default=None, description="Whether the first row names the columns."
    )
    source: str | None = Field(
        default=None, description="The column of each edge's first end, or of set or point names."
    )
    target: str | None = Field(
        default=None, description="The column of each edge's second end, or of sets' members."
    )
    weight: str | None = Field(default=None, description="The column of weights, or none.")
    label: str | None = Field(
        default=None, description="The column, or node attribute, that holds the true classes."
    )
    decimal: DecimalMark | None = Field(
        default=None, description="The decimal mark, for numbers such as 1,234."
    )
    negative: Literal["stop", "drop", "absolute"] = Field(
        default="stop", description="What to do about negative weights."
    )

    min_score: float | None = Field(
        default=None,
        description="Leave out edges that score less; STRING's scores run from 0 to 1.",
    )
    channels: tuple[str, ...] = Field(
        default=(), description=f"Score by these STRING channels alone: {', '.join(CHANNELS)}."
    )
    sources: tuple[str, ...] = Field(
        default=(),
        description="Keep and weigh the edges of `human` or `mouse` by these sources alone: "
        f"{', '.join(SOURCES)}.",
    )
    physical_only: bool | None = Field(
        default=None, description="Leave out genetic interactions; on for BioGRID and MITAB."
    )
    cross_species: bool = Field(
        default=False, description="Keep pairs from two organisms in BioGRID and MITAB."
    )
    taxon: str | None = Field(
        default=None, description="Keep one organism of BioGRID, MITAB or CORUM, by taxon number."
    )
    without_baits: bool = Field(
        default=False, description="Leave each purification's bait out of it."
    )
    without: tuple[str, ...] = Field(
        default=(), description="Leave out these proteins, such as a bait or contaminants."
    )
    max_degree: int | None = Field(
        default=None, ge=1, description="Leave out hubs: proteins with more partners, or sets."
    )
    largest_component: bool = Field(
        default=False, description="Keep only the largest connected part of a network."
    )
    all_edges: bool = Field(
        default=False,
        description="Keep every edge where a large share of all pairs has a weight, and not only "
        "those that stand out from the noise.",
    )

    def __init__(self, **values: Any) -> None:
        try:
            super().__init__(**values)
        except pydantic.ValidationError as error:
            problem = error.errors()[0]
            name, value = str(problem["loc"][0]), problem["input"]
            if name not in ReadOptions.model_fields:
                raise SettingsError(f"There is no option called {name}.") from None
            reason = problem["msg"].replace("Input", "it", 1)
            raise SettingsError(f"{option_name(name)} cannot be {value}: {reason}.") from None

    @pydantic.field_validator("channels", "sources", "without", mode="before")
    @classmethod
    def _split_at_commas(cls, value: Any) -> Any:
        if isinstance(value, str):
            return [name.strip() for name in value.split(",") if name.strip()]
        return value

    def chosen(self) -> dict[str, Any]:
        """What differs from the defaults, as JSON values."""
        return self.model_dump(mode="json", exclude_defaults=True)


DEFAULTS = ReadOptions()


def option_name(field: str) -> str:
    return "--" + field.replace("_", "-")
