# The questions of the project template in copier-template/. See docs/template.md.
# It has no tasks and no extensions, so that it needs no --trust.
_min_copier_version: "9.6"
_subdirectory: copier-template

# After the first copy these are the user's own, so an update leaves them alone.
_exclude:
  - "{% if _copier_operation == 'update' %}/ontoc.toml{% endif %}"
  - "{% if _copier_operation == 'update' %}/overlay.yaml{% endif %}"
  - "{% if _copier_operation == 'update' %}/rules.yaml{% endif %}"
  - "{% if _copier_operation == 'update' %}/ontology{% endif %}"
  - "{% if _copier_operation == 'update' %}/examples{% endif %}"
  - __pycache__

_message_after_copy: |
  {{ distribution }} is ready. In {{ _copier_conf.dst_path }}, with hatch installed:
  {% if ontology %}
      hatch run adopt     # copy your ontology, and what it imports, into the project
  {%- endif %}
      hatch run test      # build the package, and check the examples
      git init && git add . && git commit -m "Start {{ distribution }}"
      hatch run release   # publish it: see README.md

_message_after_update: |
  Run `hatch run build` and `hatch run diff`: another ontoc may write another package.

name:
  type: str
  help: The name of the domain. `acme` gives the package acme-ontology-tools.
  default: >-
    {{ (_folder_name | lower | regex_findall('[a-z][a-z0-9]*|(?<=[a-z]-)[0-9]+') | join('-'))[:60].strip('-') or 'domain' }}
  validator: >-
    {% if name | length > 80 or not name | regex_search('\\A[a-z][a-z0-9]*(?:-[a-z0-9]+)*\\Z') %}
    Begin with a letter, and use at most 80 small letters, digits and single hyphens.
    {% endif %}

domain:
  when: false
  type: str
  default: "{{ name | regex_replace('-ontology(-tools)?$', '') }}"

distribution:
  when: false
  type: str
  default: "{{ domain }}-ontology-tools"

package:
  when: false
  type: str
  default: "{{ distribution | replace('-', '_') }}"

base_iri:
  type: str
  help: The IRI that the domain's terms begin with.
  default: "https://example.org/{{ domain }}/"
  validator: >-
    {% if not base_iri | regex_search('\\A(?:https?://[\\w-]+(?:\\.[\\w-]+)*(?::[0-9]+)?(?=[/#])|(?:urn|tag):\\w)(?:[\\w.~!$&()*+,;=:@/-]|%[0-9A-Fa-f]{2})*(?:(?<=[/:])|#)\\Z') %}
    Give a full IRI that ends in / or #, such as https://example.org/{{ domain }}/
    {% endif %}

ontology:
  type: str
  help: The path of an existing ontology or .ontology.zip archive. Leave it empty for a starter.
  default: ""
  validator: >-
    {% if '://' in ontology or (ontology and not ontology | regex_search('\\A[^\\x00-\\x1f]*\\.[A-Za-z0-9]+\\Z')) %}
    Give the path of a file on this machine, such as ../plant.ttl
    {% endif %}

index_url:
  type: str
  help: The simple API of a private package index. Leave it empty to publish on PyPI.
  default: ""
  validator: >-
    {% if index_url and not index_url | regex_search('\\Ahttps?://[\\w.:-]+/[\\w.~%+/@-]*\\Z') %}
    Give a URL without credentials, such as https://packages.example.org/simple/
    {% endif %}

# A schema of documents may well accept what no graph would.
of_a_graph:
  when: false
  type: bool
  default: "{{ not ontology.lower().endswith(('.json', '.yaml', '.yml', '.zip')) }}"
