site_name: badam-satti
site_description: The rules of Badam Satti (Sevens) and its relatives, for Python
# When the project has a public repository, put its address here. The header and the pages then link to it.
repo_url:
strict: true
theme:
  name: material
  font: false
  icon:
    logo: material/cards-playing-heart-multiple
  features: [navigation.sections, content.code.copy]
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
extra_css: [style.css]
extra_javascript: [site.js]
exclude_docs: |
  _tools/
  __pycache__/
hooks: [docs/_tools/hooks.py, docs/_tools/reference.py, docs/_tools/study.py]
watch: [src, CHANGELOG.md]
validation:
  anchors: warn
  omitted_files: warn
markdown_extensions:
  - attr_list
  - tables
  - toc: { permalink: true, toc_depth: 3 }
  - pymdownx.highlight: { pygments_lang_class: true }
  - pymdownx.superfences
  - pymdownx.snippets: { base_path: [!relative $config_dir], check_paths: true }
plugins:
  - search:
      # A dot before a digit is kept, as in 2.0.0. "a" is dropped, or it would find every word with that start.
      separator: '[\s\-,:=()\[\]"]+|\.(?!\d)|\b[Aa]\b'
      pipeline: [] # keeps small words, or "play on for places" would not match its own heading
  - autorefs
  - markdown-exec: { ansi: false }
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            heading_level: 2
            show_root_heading: true
            show_root_full_path: false
            extensions: [docs/_tools/reference.py]
            annotations_path: source
            show_labels: false
            show_source: false
            show_bases: false
            show_signature_annotations: true
            separate_signature: true
            signature_crossrefs: true
            merge_init_into_class: true
            members_order: source
            docstring_section_style: list
            line_length: 70
            filters: ["!^_"]
            inherited_members: [text]
nav:
  - Home: index.md
  - playground/index.md
  - quick-start.md
  - rules.md
  - variants.md
  - Guides:
      - matches.md
      - real-cards.md
      - ui.md
      - languages.md
      - server.md
      - hidden-hands.md
      - bots.md
      - study/index.md
      - adapters.md
      - command-line.md
      - records.md
  - Reference:
      - reference/playing.md
      - reference/cards.md
      - reference/variants.md
      - reference/scores.md
      - reference/records.md
      - reference/hidden-hands.md
      - reference/bots.md
      - reference/render.md
      - reference/adapters.md
      - reference/testing.md
  - The project:
      - performance.md
      - decisions.md
      - changelog.md
      - stability.md
      - contributing.md
