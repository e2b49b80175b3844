# make dist runs this. It fills in the targets, and sets ARCHIVE_VERSION, PACKAGE_VERSION and LDFLAGS.
version: 2
project_name: agent2flux

before:
  hooks:
    - mkdir -p .tools/completions
    - sh -c 'go run -trimpath ./cmd/agent2flux completion bash > .tools/completions/agent2flux.bash'
    - sh -c 'go run -trimpath ./cmd/agent2flux completion zsh > .tools/completions/_agent2flux'
    - sh -c 'go run -trimpath ./cmd/agent2flux completion fish > .tools/completions/agent2flux.fish'
    - sh -c 'go run -trimpath ./cmd/agent2flux completion powershell > .tools/completions/agent2flux.ps1'

builds:
  - main: ./cmd/agent2flux
    flags: [-trimpath]
    ldflags: ["{{ .Env.LDFLAGS }}"]
    targets: [go_first_class]

snapshot:
  version_template: "{{ .Env.PACKAGE_VERSION }}"

archives:
  - name_template: &name agent2flux_{{ .Env.ARCHIVE_VERSION }}_{{ .Os }}_{{ .Arch }}
    wrap_in_directory: true
    format_overrides:
      - {goos: windows, formats: [zip]}
    files:
      - README.md
      - CHANGELOG.md
      - docs
      - {src: .tools/completions/*, dst: completions, strip_parent: true}

nfpms:
  - file_name_template: *name
    formats: [deb, rpm]
    description: Moves a repository from the GitLab agent's GitOps to Flux
    maintainer: agent2flux
    recommends: [ca-certificates]
    contents:
      - {src: README.md, dst: /usr/share/doc/agent2flux/README.md}
      - {src: CHANGELOG.md, dst: /usr/share/doc/agent2flux/CHANGELOG.md}
      - {src: docs, dst: /usr/share/doc/agent2flux/docs, type: tree}
      - {src: .tools/completions/agent2flux.bash, dst: /usr/share/bash-completion/completions/agent2flux}
      - {src: .tools/completions/agent2flux.fish, dst: /usr/share/fish/vendor_completions.d/agent2flux.fish}
      - {src: .tools/completions/_agent2flux, dst: /usr/share/zsh/vendor-completions/_agent2flux, packager: deb}
      - {src: .tools/completions/_agent2flux, dst: /usr/share/zsh/site-functions/_agent2flux, packager: rpm}

checksum:
  name_template: checksums.txt
