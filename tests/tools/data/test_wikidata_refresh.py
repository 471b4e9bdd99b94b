"""The real queries, run by rdflib on a small store behind a loopback server."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import parse_qs

import pytest
from rdflib import Graph

from tools.data import wikidata
from tools.data.files import read_rows

PREFIXES = """
@prefix p: <http://www.wikidata.org/prop/> .
@prefix psv: <http://www.wikidata.org/prop/statement/value/> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix wd: <http://www.wikidata.org/entity/> .
@prefix wdt: <http://www.wikidata.org/prop/direct/> .
@prefix wikibase: <http://wikiba.se/ontology#> .
"""
FEMALE, MALE = "wd:Q6581072", "wd:Q6581097"


def country(name: str, north: float, south: float, more: str = "wdt:P31 wd:Q3624078") -> str:
    return f"""[] rdfs:label "{name}"@en, "Pays"@fr ; {more} ;
        p:P1332 [ psv:P1332 [ wikibase:geoLatitude {north} ] ] ;
        p:P1333 [ psv:P1333 [ wikibase:geoLatitude {south} ] ] ."""


def person(name: str, gender: str, articles: int, more: str = "wdt:P570 1900, 1901") -> str:
    return f"""[] rdfs:label "{name}"@en, "Personne"@fr ; wdt:P31 wd:Q5 ; wdt:P21 {gender} ;
        wikibase:sitelinks {articles} ; {more} ."""


STORE = [
    country("Netherlands", 53.5, 50.7),
    country("Chile", -17.5, -56.5),
    country("Kenya", 4.6, -4.7),
    country("Prussia", 55.9, 49.1, "wdt:P31 wd:Q3624078 ; wdt:P576 1947"),
    country("Greenland", 83.6, 59.8, "wdt:P31 wd:Q1"),
    person("Famous Woman", FEMALE, 150),
    person("Obscure Woman", FEMALE, 3),
    person("Living Woman", FEMALE, 200, "wdt:P569 1990"),
    person("Famous Man", MALE, 150),
    person("Another Man", MALE, 100),
    person("Two Genders", f"{FEMALE}, wd:Q2", 200),
    person("Shared Name", FEMALE, 190),
    person("Shared Name", MALE, 190),
]


@dataclass
class Endpoint:
    url: str = ""
    graph: Graph = field(default_factory=Graph)
    status: int = 200
    canned_answer: bytes | None = None


@pytest.fixture
def endpoint(monkeypatch: pytest.MonkeyPatch) -> Iterator[Endpoint]:
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    state = Endpoint()
    state.graph.parse(data=PREFIXES + "\n".join(STORE), format="turtle")

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            form = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())
            answer = state.canned_answer or state.graph.query(form["query"][0]).serialize(
                format="json"
            )
            self.send_response(state.status)
            self.end_headers()
            self.wfile.write(answer or b"")

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        state.url = f"http://127.0.0.1:{server.server_port}/sparql"
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield state
        server.shutdown()


def test_both_files_are_refreshed(
    endpoint: Endpoint, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr(wikidata, "FEWEST_ROWS", dict.fromkeys(wikidata.FEWEST_ROWS, 1))
    wikidata.main(["--endpoint", endpoint.url, "--output", str(tmp_path)])
    assert read_rows(tmp_path / "hemisphere.jsonl") == [
        {"sub_label": "Chile", "obj_label": "southern", "predicate_id": "hemisphere"},
        {"sub_label": "the Netherlands", "obj_label": "northern", "predicate_id": "hemisphere"},
    ]
    assert read_rows(tmp_path / "gender.jsonl") == [
        {"sub_label": "Famous Man", "obj_label": "male", "predicate_id": "gender"},
        {"sub_label": "Famous Woman", "obj_label": "female", "predicate_id": "gender"},
    ]


@pytest.mark.parametrize(
    ("status", "answer", "message"),
    [
        (200, None, "got 1 northern rows"),
        (200, b'{"results": {"bindings": []}}', "got 0 northern rows"),
        (200, b"<html>", "SPARQL results in JSON"),
        (503, b"busy", "503"),
    ],
)
def test_a_poor_answer_overwrites_nothing(
    endpoint: Endpoint, tmp_path: Path, status: int, answer: bytes | None, message: str
) -> None:
    endpoint.status, endpoint.canned_answer = status, answer
    (tmp_path / "gender.jsonl").write_text("old")
    with pytest.raises(SystemExit, match=message):
        wikidata.main(["--endpoint", endpoint.url, "--output", str(tmp_path)])
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"gender.jsonl": "old"}
