"""The user's annotations, background and reference, in the form that a run file keeps."""

from dataclasses import dataclass
from typing import ClassVar, Self

from moduscape.analysis.knowledge import Knowledge
from moduscape.analysis.scores.complex_scores import Reference
from moduscape.analysis.stored_annotations import StoredAnnotations, Texts
from moduscape.analysis.words import Words
from moduscape.core.codec import storable
from moduscape.core.dataset import Dataset


@storable
@dataclass(frozen=True, eq=False)
class StoredKnowledge:
    """words: what these choices came to. They share a part, so that no write sets them at odds."""

    STORED_AS: ClassVar[str] = "Choices"

    annotations: StoredAnnotations | None
    reference: Reference | None
    background: str | Texts
    aspects: Texts
    words: Words | None = None

    @classmethod
    def of(cls, knowledge: Knowledge, words: Words | None = None) -> Self:
        chosen, background = knowledge.chosen_annotations, knowledge.background
        return cls(
            StoredAnnotations.of(chosen) if chosen else None,
            knowledge.chosen_reference,
            background if isinstance(background, str) else tuple(background),
            tuple(knowledge.aspects),
            words,
        )

    def knowledge_for(self, dataset: Dataset) -> Knowledge:
        annotations = self.annotations.restored() if self.annotations else None
        return Knowledge(dataset, annotations, self.reference, self.background, self.aspects)
