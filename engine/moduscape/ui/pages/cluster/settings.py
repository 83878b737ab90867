"""The method and its settings, as widgets derived from its settings class."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from moduscape.core.settings import Control
from moduscape.methods.registry import methods_for
from moduscape.runs.run import MAX_SEED
from moduscape.ui.state import changes
from moduscape.ui.state.choices import Choices
from moduscape.ui.state.scene import Scene
from moduscape.ui.widgets.controls import button, control, optional_number

_RECOMMENDED, _BASELINES = "recommended", "Baselines"


def show_settings(scene: Scene) -> None:
    dataset, method = scene.dataset, scene.method
    choose_method(scene)
    st.caption(f"**{method.title}.** {method.summary}")
    if method.settings.presets:
        _presets(scene)
    values = scene.request.settings
    controls = {n: c for n, c in method.settings.controls().items() if c.applies(dataset)}
    for name, setting in controls.items():
        if not setting.advanced:
            _setting(scene, name, setting, values[name])
    if method.trains:
        _device(scene)
    with st.expander("More settings", key="more-settings"):
        for name, setting in controls.items():
            if setting.advanced:
                _setting(scene, name, setting, values[name])
        control(
            st.number_input,
            "Seed",
            scene.choices.seed,
            partial(scene.tab.change, changes.with_seed),
            key="seed",
            min_value=0,
            max_value=MAX_SEED,
            help="Fixes the random choices. Try a few to see what is luck.",
        )
        button("Reset settings", _change, scene, changes.with_settings, {}, icon=":material/undo:")


def choose_method(scene: Scene) -> None:
    """The baselines are many, and of no use to most people, so they share one entry."""
    suitable = methods_for(scene.dataset)
    baselines = {other.name: other.title for other in suitable if other.family == _BASELINES}
    titles = {"auto": "Automatic"} | {m.name: m.title for m in suitable if m.name not in baselines}
    if baselines:
        titles[_BASELINES] = f"{_BASELINES}…"

    def choose(name: str) -> None:
        name = next(iter(baselines)) if name == _BASELINES else name
        scene.tab.change(changes.with_method, scene.dataset, name)

    def offer(label: str, key: str, value: str, names: dict[str, str]) -> None:
        control(st.selectbox, label, value, choose, key=key, options=names)

    current = scene.choices.method
    offer("Method", "method", _BASELINES if current in baselines else current, titles)
    if current in baselines:
        offer("Baseline", "baseline", current, baselines)


def _device(scene: Scene) -> None:
    control(
        st.segmented_control,
        "Device",
        scene.choices.device,
        partial(scene.tab.change, changes.with_device),
        key="device",
        options={"auto": "Automatic", "cpu": "CPU", "cuda": "GPU"},
        required=True,
        width="stretch",
        help="Automatic takes an NVIDIA GPU if the computer that trains has one. The result names "
        "the device, under its time.",
    )


def _presets(scene: Scene) -> None:
    settings, current = scene.method.settings, scene.request.settings
    presets = {_RECOMMENDED: {}, **settings.presets}
    matching = (
        name
        for name, values in presets.items()
        if settings.resolve(scene.dataset, values).model_dump() == current
    )
    control(
        st.segmented_control,
        "Start from",
        next(matching, None),
        lambda name: _change(scene, changes.with_settings, presets[name]),
        key=f"{scene.method.name}-preset",
        options={name: name.capitalize() for name in presets},
        required=True,
        width="stretch",
    )


def _setting(scene: Scene, name: str, setting: Control, value: Any) -> None:
    settings = scene.method.settings
    look: dict[str, Any] = {"key": f"{scene.method.name}-{name}", "help": setting.help}
    given = (setting.label, value, partial(_change, scene, changes.with_setting, name))
    if isinstance(value, bool):
        control(st.toggle, *given, **look)
    elif choices := settings.choices(name):
        control(st.selectbox, *given, options={c: c.capitalize() for c in choices}, **look)
    elif setting.slider and value is not None:
        stops = sorted({*map(type(value), setting.slider), value})
        control(st.select_slider, *given, options={stop: f"{stop:g}" for stop in stops}, **look)
    elif value is None or settings.model_fields[name].default is None:
        optional_number(*given, placeholder="From the data", **look)
    else:
        number = type(value)
        low, high = (None if end is None else number(end) for end in settings.bounds(name))
        # A stored run may be from a release with a wider range.
        look["min_value"] = None if low is None else min(low, value)
        look["max_value"] = None if high is None else max(high, value)
        look["step"] = number(0.1) or 1
        control(st.number_input, *given, **look)


def _change(scene: Scene, make: Callable[..., Choices], *arguments: Any) -> None:
    """A control stays on the screen for a moment after its method has been left."""
    if scene.tab.choices.method == scene.choices.method:
        scene.tab.change(make, *arguments)
