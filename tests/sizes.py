"""Discord's limits on a message or form, checked on what would go over the wire."""

from bot.ui.delivery.rendering import Renderer
from bot.ui.drawing.messages import Form

_LONGEST_LINK = "https://discord.com/channels" + f"/{2**64}" * 3


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", ()))
        yield from walk([component["component"]] if "component" in component else ())


def assert_fits(campaign, drawn):
    if isinstance(drawn, Form):
        return _assert_form_fits(Renderer(campaign).form(drawn).to_dict())
    drawn = drawn.linked(_LONGEST_LINK) if drawn.points_to else drawn
    arguments = Renderer(campaign, drawn.card).message(drawn)
    top = arguments["view"].to_components()
    components = list(walk(top))
    if arguments["view"].has_components_v2():
        texts = [one["content"] for one in components if "content" in one]
        assert all(texts)
        options = [option for one in components for option in one.get("options", ())]
        keys = ("label", "description", "placeholder")
        texts += [one.get(key) or "" for one in (*components, *options) for key in keys]
        assert sum(map(len, texts)) <= 4000
        assert not drawn.pings
        assert not drawn.role_pings
        assert len(components) <= 40
    else:
        assert 0 < len(arguments["content"]) <= 2000
        assert len(top) <= 5
    return _assert_controls_fit(components)


def _assert_form_fits(modal):
    assert "\\x01" not in repr(modal), "a mark was sent"
    assert 0 < len(modal["title"]) <= 45
    assert 1 <= len(modal["components"]) <= 5
    for field in modal["components"]:
        control = field["component"]
        assert len(field["label"]) <= 45
        assert len(field.get("description", "")) <= 100
        assert len(control.get("placeholder", "")) <= 100
        assert len(control.get("value", "")) <= control.get("max_length", 0) <= 4000
    _assert_controls_fit([modal, *walk(modal["components"])])


def _assert_controls_fit(components):
    ids = [one["custom_id"] for one in components if "custom_id" in one]
    assert len(ids) == len(set(ids))
    assert all(len(one) <= 100 for one in ids)
    for one in components:
        if one.get("type") == 1:
            assert 1 <= len(one["components"]) <= 5
        if one.get("type") == 2:
            assert 0 < len(one["label"]) <= 80
        if "options" in one:
            options = one["options"]
            assert 1 <= len(options) == len({option["value"] for option in options}) <= 25
            assert sum(option["default"] for option in options) <= one.get("max_values", 1)
            assert all(0 < len(option["label"]) <= 100 for option in options)
            assert all(len(option.get("description") or "") <= 100 for option in options)
