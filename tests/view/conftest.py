from tests.node.conftest import own_service, room

__all__ = ["own_service", "room"]
