"""`kingdoms serve`."""

import os
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

import typer

from kingdoms.cli.flags import BoxFile, Load, MapFile, Options
from kingdoms.cli.loading import loaded_bots
from kingdoms.cli.options import parse_options, with_files
from kingdoms.core.errors import KingdomsError


def command(
    spec: Annotated[
        str | None,
        typer.Argument(
            metavar="[SPEC]",
            help="The rules to offer first; by default, the last that --load defines.",
            show_default=False,
        ),
    ] = None,
    map_file: MapFile = None,
    box_file: BoxFile = None,
    load: Load = None,
    option: Options = None,
    host: Annotated[
        str,
        typer.Option(
            "--host", metavar="ADDRESS", help="Where to listen. 0.0.0.0 is every network."
        ),
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option("--port", metavar="N", min=0, max=65535, help="0 takes any free port.")
    ] = 8000,
    database: Annotated[
        Path, typer.Option("--database", metavar="FILE", help="The SQLite file of the games.")
    ] = Path("kingdoms.db"),
    url: Annotated[
        list[str] | None,
        typer.Option(
            "--url",
            metavar="URL",
            help="The address of a tunnel or proxy that leads here. May be repeated.",
        ),
    ] = None,
) -> None:
    """Start a site at which friends play your rules in their browsers.

    It prints the link to the host's page, where you set a table and see what people made of it.

    Example:
      kingdoms serve my-rule --load my_rule.py
    """
    from kingdoms.server import create_app, require_extra

    require_extra()
    from kingdoms.server import listening

    option = with_files(option, map=map_file, dominoes=box_file)
    if option and not spec:
        raise KingdomsError("Name the rules that the options are for: kingdoms serve SPEC ...")
    options = parse_options(spec, option) if spec else {}
    with listening.listen(host, port) as listener:
        site = create_app(
            spec,
            database=database,
            options=options,
            bots=loaded_bots,
            urls=[*(url or ()), *listening.network_urls(listener, host)],
            host_key=(given := os.environ.get("KINGDOMS_HOST_KEY") or None),
        )
        key = "KEY" if given else quote(site.host_key)
        print(f"Your page, as the host: {listening.own_url(listener)}#key={key}")
        print("KEY is that of KINGDOMS_HOST_KEY." if given else "Keep that link to yourself.")
        if site.urls:
            print(f"Tables' links will start with {site.urls[0]}")
        else:
            print("Only this computer can reach it. For friends, add --host 0.0.0.0 or --url.")
        print(f"The games are kept in {database}. Ctrl-C stops the server.", flush=True)
        listening.run(site, listener)
