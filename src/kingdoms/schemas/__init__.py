"""JSON Schemas of what an app is sent."""
