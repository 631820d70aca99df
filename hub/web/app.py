"""The Flask application."""

from flask import Flask

from hub.web import descriptions, graph_store, guards, operations, protocol, refusals
from hub.web.service import Service


def create_app(service: Service) -> Flask:
    app = Flask(__name__)
    app.extensions["metahub"] = service
    for blueprint in (
        operations.routes,  # first, so that its clock also runs for what the guards refuse
        guards.guards,
        refusals.handlers,
        protocol.routes,
        graph_store.routes,
        descriptions.routes,
    ):
        app.register_blueprint(blueprint)
    return app
