"""Holds queries to a schema with graphql-core.

Usage: graphql_judge.py SCHEMA introspect   prints the schema as an introspection
       graphql_judge.py SCHEMA              reads a JSON list of queries, and prints each fault and then their number
"""

import json
import sys
from pathlib import Path

from graphql import build_schema, introspection_from_schema, parse, validate

# GitHub's own file defines a field twice.
schema = build_schema(Path(sys.argv[1]).read_text(), assume_valid=True)
if sys.argv[2:]:
    print(json.dumps({"data": introspection_from_schema(schema)}))
else:
    queries = json.load(sys.stdin)
    for query in queries:
        for error in validate(schema, parse(query)):
            print(query.partition("\n")[0][:80], error.message)
    print(len(queries), "queries")
