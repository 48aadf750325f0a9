"""`lexfield explore`: say where the page is, and serve it until Ctrl-C."""

import threading
import webbrowser
from contextlib import suppress

import click

from lexfield.explorer.serving import serving
from lexfield.explorer.upkeep import prepare_process
from lexfield.options.data_options import ExploreOptions


def explore(options: ExploreOptions) -> None:
    prepare_process()
    with serving(options) as explorer, suppress(KeyboardInterrupt):
        click.echo(explorer.address)
        click.echo("Open that address in a browser, and keep it to yourself. Ctrl-C stops the page.", err=True)
        if not options.no_open and not options.proxy_url:
            # A browser that runs in the terminal does not return until it is closed.
            threading.Thread(target=webbrowser.open, args=(explorer.address_for_once(),), daemon=True).start()
        while explorer.thread.is_alive():
            explorer.thread.join(0.5)
