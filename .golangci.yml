version: "2"
run:
  allow-parallel-runners: true
linters:
  default: standard
  enable: [copyloopvar, depguard, errorlint, exhaustive, ineffassign, intrange, nolintlint, unconvert, usestdlibvars, wastedassign]
  settings:
    # A default never stands for a form, an operator or an opcode, so a new one shows in every switch. build.sh checks those over core.Expr.
    exhaustive:
      default-signifies-exhaustive: false
      ignore-enum-members: '\.formCount$'
      ignore-enum-types: '\.([a-z]\w*|Kind|BoxKind|Rule|Strategy|Action)$' # these list something else
    # Without its "use a tagged switch", a test for two or three forms need not name the rest.
    staticcheck:
      checks: [all, -ST1000, -ST1003, -ST1016, -ST1020, -ST1021, -ST1022, -QF1002, -QF1003]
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
