"""What mkdocs calls: fills the reference in from the library's own tables, so it cannot drift."""

import re

import api_sections
import card_gallery
import entries
import example_pages
import finishing
import pack_tables
import ranking
import vocabulary_tables
from mkdocs.structure.files import File

GAP = re.compile(r"^\*Filled in when the manual is built: ([a-z ]+)\.\*$", re.MULTILINE)
FILLERS = {
    **api_sections.FILLERS,
    **card_gallery.FILLERS,
    **entries.FILLERS,
    **pack_tables.FILLERS,
    **vocabulary_tables.FILLERS,
}


def on_files(files, config):
    for path, text in (*example_pages.pages(), *card_gallery.pictures()):
        files.append(File.generated(config, path, content=text))
    return files


def on_page_markdown(markdown, **_):
    filled = GAP.sub(lambda gap: "\n\n".join(FILLERS[gap[1]]()), markdown)
    return example_pages.link_to_pages(filled)


def on_page_content(html, **_):
    return finishing.finished(html)


def on_post_build(config):
    ranking.weigh(config.site_dir)
