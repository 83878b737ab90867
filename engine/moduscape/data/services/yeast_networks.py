"""Two classic yeast networks, which are examples that need a download."""

from dataclasses import dataclass, replace

from moduscape.core.context import Context
from moduscape.core.dataset import Dataset, Origin
from moduscape.data.services.downloads import Download, download
from moduscape.data.services.service import Service

GITHUB = Service(
    "GitHub",
    "https://raw.githubusercontent.com/Cecca/ugraph/c80f784ce4b8b2eef3b2406eeb8b75f4c6ac687a"
    "/Reproducibility/Data/proteins",
    "MODUSCAPE_YEAST_NETWORKS_URL",
    "the bundled examples",
)


@dataclass(frozen=True)
class YeastNetwork:
    name: str
    title: str
    summary: str
    credit: str
    file_name: str
    sha256: str

    @property
    def files(self) -> tuple[Download]:
        title, name = f"the {self.title}", self.file_name
        return (Download(title, GITHUB, f"/{name}", name, sha256=self.sha256),)

    def load(self, context: Context) -> Dataset:
        from moduscape.data.loading import load_dataset

        download(context, self.files)
        origin = Origin(self.name, "example", credit=self.credit, organism="yeast")
        return replace(load_dataset(self.files[0].path), name=self.title, origin=origin)


YEAST_NETWORKS = {
    network.name: network
    for network in (
        YeastNetwork(
            "collins",
            "Collins yeast network",
            "Two purification screens scored as one: a dense network with clear complexes.",
            "Collins et al. 2007, as prepared by Nepusz et al. 2012.",
            "collins2007.txt",
            "e4a72b2a3d0c63cf7095de6938ab798e9aeb4f3d02a9e0495b61341465e855a1",
        ),
        YeastNetwork(
            "krogan",
            "Krogan core yeast network",
            "The surest pairs of one purification screen: sparser and noisier than Collins.",
            "Krogan et al. 2006, as prepared by Nepusz et al. 2012.",
            "krogan2006_core.txt",
            "675de33e06a3aff3dc2a4d13866be082ca6e0ae3000431ccf59c6a33a6d694a6",
        ),
    )
}
