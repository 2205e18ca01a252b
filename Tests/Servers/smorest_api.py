"""A Flask-Smorest application, whose paging is JSON inside a header. It prints its port, and then serves."""

import logging

from flask import Flask
from flask_smorest import Api, Blueprint, Page
from marshmallow import Schema, fields
from werkzeug.serving import make_server


class Part(Schema):
    id: fields.Integer = fields.Integer()


parts: Blueprint = Blueprint("parts", __name__)


@parts.route("/parts")
@parts.doc(operationId="listParts")
@parts.response(200, Part(many=True))
@parts.paginate(Page)
def list_parts() -> list[dict[str, int]]:
    return [{"id": number} for number in range(1, 231)]


if __name__ == "__main__":
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    app = Flask(__name__)
    app.config.update(API_TITLE="Parts", API_VERSION="1", OPENAPI_VERSION="3.0.3", OPENAPI_URL_PREFIX="/")
    Api(app).register_blueprint(parts)
    server = make_server("127.0.0.1", 0, app, threaded=True)
    print(server.port, flush=True)
    server.serve_forever()
