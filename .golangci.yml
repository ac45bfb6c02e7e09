version: "2"
run:
  allow-parallel-runners: true
linters:
  default: standard
  enable: [copyloopvar, depguard, errorlint, ineffassign, intrange, nolintlint, unconvert, usestdlibvars, wastedassign]
  settings:
    # A group of interp/internal imports only itself and the groups before it. Tests and their support may import any.
    depguard:
      rules:
        base:
          files: ["**/interp/internal/base/**", "!$test"]
          deny:
            - pkg: github.com/rung/rung/interp/internal/lang/
            - pkg: github.com/rung/rung/interp/internal/eval/
            - pkg: github.com/rung/rung/interp/internal/explain/
            - pkg: github.com/rung/rung/interp/internal/pass/
            - pkg: github.com/rung/rung/interp/internal/teach/
        lang:
          files: ["**/interp/internal/lang/**", "!$test"]
          deny:
            - pkg: github.com/rung/rung/interp/internal/eval/
            - pkg: github.com/rung/rung/interp/internal/explain/
            - pkg: github.com/rung/rung/interp/internal/pass/
            - pkg: github.com/rung/rung/interp/internal/teach/
        eval:
          files: ["**/interp/internal/eval/**", "!$test", "!**/stagetest/**"]
          deny:
            - pkg: github.com/rung/rung/interp/internal/explain/
            - pkg: github.com/rung/rung/interp/internal/pass/
            - pkg: github.com/rung/rung/interp/internal/teach/
        explain:
          files: ["**/interp/internal/explain/**", "!$test"]
          deny:
            - pkg: github.com/rung/rung/interp/internal/pass/
            - pkg: github.com/rung/rung/interp/internal/teach/
        pass:
          files: ["**/interp/internal/pass/**", "!$test"]
          deny:
            - pkg: github.com/rung/rung/interp/internal/teach/
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
