from typing import Annotated

import typer

from freshner.cli import options


def command(
    model: options.ModelPath,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="By default, only this machine can connect.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="0 picks a free one.")
    ] = 8000,
    fixes: options.Fixes = None,
) -> None:
    """Tag over HTTP, and take up the model anew when it is replaced.

    POST a record such as {"text": "Ana Lima left."} to /tag, or an array of them.
    """
    from freshner import serve

    serve(model, host=host, port=port, fixes=fixes, ready=typer.echo)
