"""The app: Staffwork inside a browser, with no server. Its scripts are in static/app/. See docs/architecture.md."""
