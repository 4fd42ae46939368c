"""How a page reaches the server: its files over HTTP, and all else inside one sealed WebSocket."""
