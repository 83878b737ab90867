from moduscape.ui.pages.experiment.files import show_experiment_files
from moduscape.ui.pages.export.files import show_downloads, show_methods
from moduscape.ui.pages.export.studio import show_studio
from moduscape.ui.state.drawings import overview_look
from moduscape.ui.widgets.cluster_list import await_names
from moduscape.ui.widgets.frame import this_scene
from moduscape.ui.widgets.result import awaited_result
from moduscape.ui.widgets.text import show_title

scene = this_scene()
show_title("Export", scene.dataset.name)
if scene.has_experiment:
    show_experiment_files(scene)
if result := awaited_result(scene):
    await_names(result.findings)
    show_downloads(result.run, result.findings, overview_look(result))
    show_studio(result)
    show_methods(result.run, result.findings)
