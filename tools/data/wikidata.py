"""Refresh hemisphere.jsonl and gender.jsonl from Wikidata, by SPARQL."""

import argparse
import json
import sys
from collections import Counter, defaultdict
from collections.abc import Sequence
from http.client import HTTPException
from pathlib import Path
from urllib.parse import urlencode, urlsplit
from urllib.request import Request, urlopen

from tools.data.countries import with_article
from tools.data.files import DATA_FOLDER, Row, write_rows
from tools.data.hemisphere import hemisphere_of, hemisphere_row

DEFAULT_ENDPOINT = "https://query.wikidata.org/sparql"
PEOPLE_PER_GENDER = 160
FEWEST_ROWS = {"northern": 100, "southern": 20, "male": 150, "female": 150}

_TIMEOUT_SECONDS = 90
_HEADERS = {
    "Accept": "application/sparql-results+json",
    "User-Agent": "negation-harness data builder",
}
_GENDER_ITEMS = {"female": "Q6581072", "male": "Q6581097"}
_PREFIXES = """
PREFIX p: <http://www.wikidata.org/prop/>
PREFIX psv: <http://www.wikidata.org/prop/statement/value/>
PREFIX rdfs: <http://www.w3.org/2000/01/rdf-schema#>
PREFIX wd: <http://www.wikidata.org/entity/>
PREFIX wdt: <http://www.wikidata.org/prop/direct/>
PREFIX wikibase: <http://wikiba.se/ontology#>
"""
# Sovereign states that have not been dissolved, with their northernmost and southernmost points.
_COUNTRY_QUERY = """
SELECT ?name ?north ?south WHERE {
  ?country wdt:P31 wd:Q3624078 ;
           p:P1332/psv:P1332/wikibase:geoLatitude ?north ;
           p:P1333/psv:P1333/wikibase:geoLatitude ?south ;
           rdfs:label ?name .
  FILTER (LANG(?name) = "en")
  FILTER NOT EXISTS { ?country wdt:P576 ?dissolved }
}
"""
# Dead people with one recorded gender, those with articles in the most languages first.
_PEOPLE_QUERY = """
SELECT DISTINCT ?name ?articles WHERE {{
  ?person wikibase:sitelinks ?articles .
  FILTER (?articles >= 60)
  ?person wdt:P31 wd:Q5 ; wdt:P21 wd:{gender} ; wdt:P570 ?death ; rdfs:label ?name .
  FILTER (LANG(?name) = "en")
  FILTER NOT EXISTS {{ ?person wdt:P21 ?other . FILTER (?other != wd:{gender}) }}
}}
ORDER BY DESC(?articles) ?name
LIMIT {limit}
"""


class RefreshError(Exception):
    """The endpoint gave no answer that is fit to replace the shipped files."""


def refresh(endpoint: str, folder: Path) -> None:
    """Replace both files, or neither."""
    files = {"hemisphere": fetch_hemispheres(endpoint), "gender": fetch_genders(endpoint)}
    counts = Counter(row["obj_label"] for rows in files.values() for row in rows)
    for label, fewest in FEWEST_ROWS.items():
        if counts[label] < fewest:
            raise RefreshError(
                f"got {counts[label]} {label} rows, but at least {fewest} are needed"
            )
    for name, rows in files.items():
        write_rows(folder / f"{name}.jsonl", rows)


def fetch_hemispheres(endpoint: str) -> list[Row]:
    latitudes: defaultdict[str, list[float]] = defaultdict(list)
    for name, *extremes in _select(endpoint, _COUNTRY_QUERY, ("name", "north", "south")):
        try:
            latitudes[with_article(name)] += map(float, extremes)
        except ValueError as error:
            raise RefreshError(f"{name} has a latitude that is not a number") from error
    return [
        hemisphere_row(name, hemisphere)
        for name in sorted(latitudes)
        if (hemisphere := hemisphere_of(latitudes[name]))
    ]


def fetch_genders(endpoint: str) -> list[Row]:
    """Equally many of each gender, without the names that both share."""
    names = {}
    for gender, item in _GENDER_ITEMS.items():
        query = _PEOPLE_QUERY.format(gender=item, limit=2 * PEOPLE_PER_GENDER)
        names[gender] = list(dict.fromkeys(name for (name,) in _select(endpoint, query, ("name",))))
    shared = set(names["female"]) & set(names["male"])
    names = {gender: [n for n in found if n not in shared] for gender, found in names.items()}
    count = min(PEOPLE_PER_GENDER, *map(len, names.values()))
    people = sorted((name, gender) for gender, found in names.items() for name in found[:count])
    return [
        {"sub_label": name, "obj_label": gender, "predicate_id": "gender"}
        for name, gender in people
    ]


def _select(endpoint: str, query: str, variables: Sequence[str]) -> list[list[str]]:
    request = Request(endpoint, urlencode({"query": _PREFIXES + query}).encode(), _HEADERS)
    try:
        with urlopen(request, timeout=_TIMEOUT_SECONDS) as response:
            bindings = json.load(response)["results"]["bindings"]
        return [[binding[variable]["value"] for variable in variables] for binding in bindings]
    except (OSError, HTTPException) as error:
        raise RefreshError(f"{endpoint} did not answer: {error}") from error
    except (ValueError, KeyError, TypeError) as error:
        raise RefreshError(f"{endpoint} did not answer with SPARQL results in JSON") from error


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--endpoint", default=DEFAULT_ENDPOINT, help="default: %(default)s")
    parser.add_argument("--output", type=Path, default=DATA_FOLDER, help="default: tasks/data")
    options = parser.parse_args(arguments)
    if urlsplit(options.endpoint).scheme not in ("http", "https"):
        parser.error("--endpoint must be an http or https address")
    try:
        refresh(options.endpoint, options.output)
    except RefreshError as error:
        sys.exit(f"Nothing was written: {error}")


if __name__ == "__main__":
    main()
