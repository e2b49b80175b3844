version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gochecknoglobals
    - gochecknoinits
    - gocognit
    - gocritic
    - importas
    - lll
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    depguard:
      # Each layer names the internal packages that it may import, so imports point one way.
      rules:
        helpers:
          list-mode: lax
          files: ["**/internal/yaml/**", "**/internal/base/budget/**", "**/internal/base/filetree/**", "**/internal/base/globs/**", "**/internal/base/naming/**", "**/internal/base/parallel/**", "**/internal/base/words/**", "**/internal/repository/web/**", "!$test"]
          allow:
            - gitlab.com/agent2flux/agent2flux/internal/yaml/value
          deny:
            - {pkg: gitlab.com/agent2flux/agent2flux/internal, desc: see the layers in docs/architecture.md}
        facts:
          list-mode: lax
          files: ["**/internal/kube/**", "**/internal/repository/mention/**", "**/internal/secret/**", "**/pkg/change/**", "**/pkg/finding/**", "**/pkg/gitlabagent/**", "**/pkg/layout/**", "**/pkg/manifest/**", "!$test"]
          allow:
            - gitlab.com/agent2flux/agent2flux/internal/base/filetree
            - gitlab.com/agent2flux/agent2flux/internal/base/globs
            - gitlab.com/agent2flux/agent2flux/internal/base/naming
            - gitlab.com/agent2flux/agent2flux/internal/base/parallel
            - gitlab.com/agent2flux/agent2flux/internal/secret
            - gitlab.com/agent2flux/agent2flux/internal/base/words
            - gitlab.com/agent2flux/agent2flux/internal/yaml
            - gitlab.com/agent2flux/agent2flux/internal/kube$
            - gitlab.com/agent2flux/agent2flux/internal/kube/addon
          deny:
            - {pkg: gitlab.com/agent2flux/agent2flux/internal, desc: see the layers in docs/architecture.md}
        flux:
          list-mode: lax
          files: ["**/internal/flux/**", "**/internal/flux/hazard/**", "**/internal/helm/**", "**/pkg/fluxgen/**", "!**/internal/flux/repo/**", "!$test"]
          allow:
            - gitlab.com/agent2flux/agent2flux/internal/helm/render
            - gitlab.com/agent2flux/agent2flux/internal/base/budget
            - gitlab.com/agent2flux/agent2flux/internal/base/filetree
            - gitlab.com/agent2flux/agent2flux/internal/base/globs
            - gitlab.com/agent2flux/agent2flux/internal/base/naming
            - gitlab.com/agent2flux/agent2flux/internal/base/parallel
            - gitlab.com/agent2flux/agent2flux/internal/secret
            - gitlab.com/agent2flux/agent2flux/internal/base/words
            - gitlab.com/agent2flux/agent2flux/internal/yaml
            - gitlab.com/agent2flux/agent2flux/internal/kube$
            - gitlab.com/agent2flux/agent2flux/internal/kube/addon
            - gitlab.com/agent2flux/agent2flux/internal/flux/api
            - gitlab.com/agent2flux/agent2flux/internal/kube/fields
            - gitlab.com/agent2flux/agent2flux/internal/kube/validate
            - gitlab.com/agent2flux/agent2flux/internal/flux/build
            - gitlab.com/agent2flux/agent2flux/internal/flux/write
          deny:
            - {pkg: gitlab.com/agent2flux/agent2flux/internal, desc: see the layers in docs/architecture.md}
        access:
          list-mode: lax
          files: ["**/internal/repository/git/**", "**/internal/repository/gitlab/**", "**/internal/repository/workspace/**", "!$test"]
          allow:
            - gitlab.com/agent2flux/agent2flux/internal/base/filetree
            - gitlab.com/agent2flux/agent2flux/internal/repository/git$
            - gitlab.com/agent2flux/agent2flux/internal/repository/gitlab$
            - gitlab.com/agent2flux/agent2flux/internal/secret
            - gitlab.com/agent2flux/agent2flux/internal/repository/web
            - gitlab.com/agent2flux/agent2flux/internal/base/words
          deny:
            - {pkg: gitlab.com/agent2flux/agent2flux/internal, desc: see the layers in docs/architecture.md}
        loader:
          files: ["**/internal/flux/repo/**", "**/internal/report/**", "!$test"]
          deny:
            - {pkg: gitlab.com/agent2flux/agent2flux/internal/cli, desc: these come later}
            - {pkg: gitlab.com/agent2flux/agent2flux/internal/command, desc: these come later}
            - {pkg: gitlab.com/agent2flux/agent2flux/internal/repository/deliver, desc: these come later}
            - {pkg: gitlab.com/agent2flux/agent2flux/internal/origin, desc: these come later}
            - {pkg: gitlab.com/agent2flux/agent2flux/internal/proof, desc: these come later}
        origins:
          files: ["**/internal/origin/**", "!$test"]
          deny:
            - {pkg: gitlab.com/agent2flux/agent2flux/internal/cli, desc: an origin returns plain data}
            - {pkg: gitlab.com/agent2flux/agent2flux/internal/command, desc: an origin returns plain data}
            - {pkg: gitlab.com/agent2flux/agent2flux/internal/repository/deliver, desc: an origin returns plain data}
            - {pkg: gitlab.com/agent2flux/agent2flux/internal/proof, desc: an origin returns plain data}
        proof:
          files: ["**/internal/proof/**", "!$test"]
          deny:
            - {pkg: gitlab.com/agent2flux/agent2flux/internal/cli, desc: the proof never sees a plan}
            - {pkg: gitlab.com/agent2flux/agent2flux/internal/command, desc: the proof never sees a plan}
            - {pkg: gitlab.com/agent2flux/agent2flux/internal/repository/deliver, desc: the proof never sees a plan}
            - {pkg: gitlab.com/agent2flux/agent2flux/pkg/fluxgen, desc: the proof never sees a plan}
            - {pkg: gitlab.com/agent2flux/agent2flux/pkg/layout, desc: the proof never sees a plan}
        cutover:
          files: ["**/internal/cutover/**", "!$test"]
          deny:
            - {pkg: gitlab.com/agent2flux/agent2flux/internal/cli, desc: these come later}
            - {pkg: gitlab.com/agent2flux/agent2flux/internal/command, desc: these come later}
            - {pkg: gitlab.com/agent2flux/agent2flux/internal/repository/deliver, desc: these come later}
        commands:
          files: ["**/internal/command/**", "**/pkg/migrate/**", "!$test"]
          deny:
            - {pkg: gitlab.com/agent2flux/agent2flux/internal/cli, desc: a command returns a report and writes nothing}
            - {pkg: gitlab.com/agent2flux/agent2flux/internal/repository/deliver, desc: a command returns a report and writes nothing}
        delivery:
          files: ["**/internal/repository/deliver/**", "!$test"]
          deny:
            - {pkg: gitlab.com/agent2flux/agent2flux/internal/cli, desc: delivery serves every command}
            - {pkg: gitlab.com/agent2flux/agent2flux/internal/command, desc: delivery serves every command}
        go-gitlab:
          files: ["$all", "!**/internal/repository/gitlab/**", "!$test"]
          deny:
            - {pkg: github.com/xanzy/go-gitlab, desc: only internal/repository/gitlab speaks to the API}
    gocognit:
      min-complexity: 30
    importas:
      no-unaliased: true
      alias:
        - {pkg: gitlab.com/agent2flux/agent2flux/internal/flux/api, alias: fluxapi}
        - {pkg: gitlab.com/agent2flux/agent2flux/internal/flux/repo, alias: fluxrepo}
        - {pkg: gitlab.com/agent2flux/agent2flux/internal/kube/client, alias: kubeclient}
        - {pkg: gitlab.com/agent2flux/agent2flux/internal/yaml/edit, alias: yamledit}
    lll:
      line-length: 140
    misspell:
      # Tests feed misspelt keys to the parser on purpose.
      mode: restricted
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling
    rules:
      # A table of cases reads best with one case to a line.
      - {path: _test\.go, linters: [lll]}

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
