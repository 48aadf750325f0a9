"""Spaces from a server that speaks OpenAI's embeddings protocol, such as Ollama, llama.cpp or vLLM."""

import io
import os
from dataclasses import dataclass, replace
from functools import partial
from pathlib import PurePath
from typing import Any, cast
from urllib.parse import urlsplit

import numpy as np

from lexfield.analysis.geometry import unit
from lexfield.arrays import Floats
from lexfield.errors import DownloadError, InputError, some
from lexfield.files import cache_folder, write_whole
from lexfield.lexicon.narrowness import centre_if_narrow
from lexfield.lexicon.recipe import Recipe
from lexfield.lexicon.vectors import Vectors
from lexfield.lexicon.wordnet import Wordnet
from lexfield.loaders.models.model_source import AsksAModel, words_to_ask
from lexfield.loaders.models.prompts import needed_prompt
from lexfield.loaders.source import Shape, Source, digest
from lexfield.loaders.vectors.vector_rows import from_array
from lexfield.notes import note
from lexfield.options.data_options import LoadOptions
from lexfield.progress import Progress

BATCH = 32
"""Some servers take no more texts than this in one request."""
RETRIES = 6
SAME_MODEL = 0.999
"""A server's last digits vary from call to call, so a probe's vector need only have this cosine to the earlier one."""
_PROBES = ["Bill and Rose", "bill and rose"]
_HEADERS = {"host", "accept", "accept-encoding", "connection", "content-length", "content-type", "user-agent"}
_OPENAI = "https://api.openai.com/v1"


class Served(AsksAModel):
    @classmethod
    def sources(cls, name: str, options: LoadOptions, progress: Progress) -> list[Source]:
        address, model = _base(str(options.endpoint)), str(options.model)
        prompt = (needed_prompt(model) if options.prompt is None else options.prompt) or ""
        recipe = {"kind": "endpoint", "checksum": digest([address, model]), "model": model, "prompt": prompt}
        read = partial(_embed, Server(address, model, prompt), options.raw)
        return [Source(name, address, cast(Recipe, recipe | {"raw": options.raw}), read)]

    def describe(self) -> str:
        recipe = self.record.recipe
        prompt = f', after the prompt "{recipe["prompt"]}"' if recipe["prompt"] else ""
        return f"the model {PurePath(recipe['model']).name}, as a server applied it to each word alone{prompt}"

    def vectors_of(self, words: list[str], progress: Progress) -> tuple[Floats, bool] | None:
        """A graph may be someone else's, so the address that it holds is used only if the user has named it too."""
        record = self.record
        if _base(os.environ.get("LEXFIELD_ENDPOINT", "")) != record.source:
            note(
                f"To ask its server for {some(words)}, which {record.name} lacks, set LEXFIELD_ENDPOINT={record.source}"
            )
            return None
        server = Server(record.source, record.recipe["model"], record.recipe["prompt"])
        with server.client() as client:
            if not _is_same(server.ask(client, _PROBES)[0], np.array(record.facts["probe"])):
                raise InputError(
                    f"The model at {record.source} has changed since {record.name!r} was loaded, so it cannot give a "
                    f"vector for {some(words)}. Drop the space, and load it again."
                )
            return np.concatenate([server.ask(client, batch) for batch in _batches(words)]), record.facts["cased"]


@dataclass(frozen=True)
class Server:
    """It holds no key, so that none can be stored, shown or sent to a cluster."""

    address: str
    model: str
    prompt: str

    def client(self) -> Any:
        """The client retries after 408, 409, 429 and 5xx with growing waits, and heeds Retry-After."""
        import openai

        key = self._key()

        def only_what_is_needed(request: Any) -> None:
            # The client adds what the environment holds for OpenAI's own service, such as an organisation.
            for name in set(request.headers) - _HEADERS:
                del request.headers[name]
            request.headers.update({"authorization": f"Bearer {key}"} if key else {})

        is_here = urlsplit(self.address).hostname in ("localhost", "127.0.0.1", "::1")
        hooks = {"request": [only_what_is_needed]}
        http = openai.DefaultHttpxClient(follow_redirects=False, trust_env=not is_here, event_hooks=hooks)
        return openai.OpenAI(base_url=self.address, api_key="unused", max_retries=RETRIES, http_client=http)

    def ask(self, client: Any, words: list[str]) -> Floats:
        """Return a vector for each word, by the index that the reply gives it."""
        import openai

        texts = [self.prompt + word.replace("_", " ") for word in words]
        body = {"model": self.model, "input": texts, "encoding_format": "float"}
        try:
            rows = sorted(client.post("/embeddings", body=body, cast_to=object)["data"], key=lambda row: row["index"])
            matrix = np.array([row["embedding"] for row in rows], dtype=np.float32)
            if [row["index"] for row in rows] == list(range(len(texts))) and matrix.ndim == 2:
                return np.asarray_chkfinite(matrix)
        except openai.APIError as error:
            raise DownloadError(self._failure(error)) from None
        except (ValueError, KeyError, TypeError):
            pass
        raise DownloadError(
            f"{self.address} did not reply with one vector and its index for each of {len(texts)} texts, as OpenAI's "
            "embeddings protocol has it. Such an address usually ends in /v1."
        )

    def _key(self) -> str:
        """OpenAI's key goes only to the address that it is for."""
        is_openai = self.address == _base(os.environ.get("OPENAI_BASE_URL") or _OPENAI)
        key = (
            os.environ.get("LEXFIELD_API_KEY") or (os.environ.get("OPENAI_API_KEY", "") if is_openai else "")
        ).strip()
        if not (key.isascii() and key.isprintable()):
            raise InputError("The key in the environment has a character that no key has. Set it again.")
        return key

    def _failure(self, error: Any) -> str:
        status, key = getattr(error, "status_code", None), self._key()
        if status is None:
            return f"{self.address} does not answer. Start the server, and run this again: it goes on where it stopped."
        if status in (401, 403):
            # Such a reply often quotes a part of the key.
            return f"{self.address} refused {'the key' if key else 'a request with no key'}. Set LEXFIELD_API_KEY."
        if status < 400:
            return f"{self.address} points to another address, and nothing was sent there. Give that one as --endpoint."
        said = " ".join((error.response.text.replace(key, "***") if key else error.response.text).split())[:300]
        advice = "Check --model, and that the address ends in /v1." if status == 404 else "A rerun goes on from here."
        return f"{self.address} answered with the status {status}: {said!r}. {advice}"


def _embed(server: Server, raw: bool, wordnet: Wordnet, shape: Shape, progress: Progress) -> Vectors:
    words, parts = words_to_ask(wordnet, shape), []
    folder = cache_folder() / "replies" / digest([server.address, server.model, server.prompt])
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    with server.client() as client, progress.task("Asking for vectors", len(words)) as advance:
        capitals, lower = server.ask(client, _PROBES)
        for batch in _batches(words):
            # Each reply is kept under a probe's vector, which shows whether the same model is still behind the name.
            path = folder / f"{digest(batch)}.npy"
            kept = np.load(path) if path.exists() else None
            if kept is None or not _is_same(kept[0], capitals):
                vectors = server.ask(client, batch)
                if vectors.shape[1] != len(capitals):
                    raise DownloadError(f"{server.address} gave vectors of two lengths. Run this again.")
                np.save(content := io.BytesIO(), kept := np.vstack([capitals, vectors]))
                write_whole(path, content.getvalue())
            parts.append(kept[1:])
            advance(len(batch))
    found = from_array(np.concatenate(parts), words, source=f"The model {server.model}")
    facts = {"probe": capitals.round(6).tolist(), "cased": not _is_same(capitals, lower)}
    return centre_if_narrow(replace(found, facts=facts), raw)


def _base(address: str) -> str:
    """Return an address as the client takes it. Many docs show it with the path of the call."""
    return address.strip().rstrip("/").removesuffix("/embeddings")


def _batches(words: list[str]) -> list[list[str]]:
    return [words[first : first + BATCH] for first in range(0, len(words), BATCH)]


def _is_same(one: Floats, other: Floats) -> bool:
    return one.shape == other.shape and bool(unit(one) @ unit(other) > SAME_MODEL)
