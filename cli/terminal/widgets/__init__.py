"""Menus, questions and help, which lie over a page."""
