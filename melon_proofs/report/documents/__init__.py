"""Lessons and the pages round them, written as Markdown, HTML, PDF or terminal text from one page model."""
