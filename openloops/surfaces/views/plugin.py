from openloops.surfaces.views import Call


def install_plugin(result: None, call: Call) -> None: ...


def hook(result: None, call: Call) -> None: ...
