site_name: kingdoms
site_description: An immutable rules engine for Kingdomino, Game of Kingdoms, Conquest and your own variants
# The publishing workflow sets these two; a local build claims no address.
site_url: !ENV [SITE_URL, null]
repo_url: !ENV [REPO_URL, null]
edit_uri: ""
strict: true

nav:
  - Start: index.md
  - Playground: playground/index.md
  - Games:
      - games/kingdomino.md
      - games/game-of-kingdoms.md
      - games/conquest.md
  - Guides:
      - guides/variants.md
      - guides/recipes.md
      - guides/actions.md
      - guides/cards.md
      - guides/secrets.md
      - guides/showing.md
      - guides/pieces.md
      - guides/maps.md
      - guides/stacking.md
      - guides/new-game.md
      - guides/matches.md
      - guides/testing.md
      - guides/bots.md
      - guides/learning.md
      - guides/simulation.md
      - guides/training.md
      - guides/server.md
  - Reference:
      - API:
          - reference/api/kingdoms.md
          - reference/api/kingdomino.md
          - reference/api/game-of-kingdoms.md
          - reference/api/conquest.md
          - reference/api/bots.md
          - reference/api/simulation.md
          - reference/api/testing.md
          - reference/api/adapters.md
          - reference/api/server.md
      - reference/hooks.md
      - reference/command-line.md
      - reference/server.md
      - reference/records.md
      - reference/encodings.md
      - reference/opponents.md
      - reference/playtest.md
      - reference/choices.md
      - reference/intervals.md
      - reference/performance.md
      - reference/limits.md
      - reference/promises.md
      - reference/glossary.md
  - Design: design.md
  - Changelog: changelog.md

theme:
  name: material
  custom_dir: docs/tools/theme
  font: false
  icon:
    logo: material/crown
  favicon: assets/crown.svg
  features:
    - content.code.copy
    - navigation.footer
    - navigation.sections
    - navigation.tabs
    - search.highlight
    - toc.follow
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: { icon: material/weather-night, name: Switch to dark }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: { icon: material/weather-sunny, name: Switch to light }

extra_css: [assets/site.css, assets/table/parts.css]
extra_javascript: [assets/site.mjs]

exclude_docs: |
  /tools/
  /benchmarks/
  /playground/*.py
  /assets/design.svg
  /assets/playtests/*.md
  __pycache__/

watch: [seeds, src]

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

hooks:
  - docs/tools/hooks.py

plugins:
  - search
  - markdown-exec
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            docstring_section_style: list
            heading_level: 3
            members_order: source
            separate_signature: true
            show_overloads: false
            show_root_full_path: false
            show_root_heading: true
            show_signature_annotations: true
            show_source: false
            show_symbol_type_heading: true
            signature_crossrefs: true

markdown_extensions:
  - admonition
  - attr_list
  - def_list
  - md_in_html
  - tables
  - toc: { permalink: true, toc_depth: 3 }
  - pymdownx.details
  - pymdownx.highlight
  - pymdownx.snippets: { base_path: !relative $config_dir, check_paths: true }
  - pymdownx.superfences
  - pymdownx.tabbed: { alternate_style: true }
