# On a tag such as v1.2.3, runs every check, and publishes the tarball and the wheel that passed.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  version:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: The tag is the package's version
        run: test "$GITHUB_REF_NAME" = "v$(jq --raw-output .version package.json)"

  test:
    needs: version
    uses: ./.github/workflows/test.yml

  npm:
    needs: test
    runs-on: ubuntu-latest
    environment: npm
    permissions:
      id-token: write
    steps:
      - uses: actions/setup-node@v5
        with:
          # Its npm can publish as a trusted publisher, with no stored token.
          node-version: 24
      - uses: actions/download-artifact@v5
        with:
          name: packages
      - name: Publish
        run: |
          # Provenance needs the package to name the repository that it comes from.
          tar --extract --file npm/*.tgz
          cd package
          npm pkg set repository.type=git "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
          npm pkg delete scripts
          case "$GITHUB_REF_NAME" in *-*) channel=next ;; *) channel=latest ;; esac
          npm publish --access public --tag "$channel"

  pypi:
    needs: test
    runs-on: ubuntu-latest
    environment: pypi
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: packages
      - uses: pypa/gh-action-pypi-publish@release/v1
        with:
          packages-dir: pypi
