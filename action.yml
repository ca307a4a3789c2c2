name: symsift
description: Counts the instructions of a pull request and of its base under Valgrind, and fails on a real regression.

inputs:
  build:
    description: Commands that build the benchmarks, one a line. No shell reads them, but quotes keep words together.
    default: ""
  benchmarks:
    description: "Lines of `NAME: COMMAND`, which are read in the same way. By default, those of `.symsift`."
    default: ""
  directory:
    description: The folder of the repository in which those commands run.
    default: .
  fail-above:
    description: The limit, as a count or a percentage of the base's total. `auto` is that of the base's `.symsift`, or else 0.2%.
    default: auto
  thresholds:
    description: A file of limits by benchmark. It is read from the base commit.
    default: ""
  rules:
    description: Rule files or folders, one a line. They are read from the base commit.
    default: ""
  options:
    description: More options for the comparison. A relative path in them is one of the base commit.
    default: ""
  record-options:
    description: More options for recording, as `symsift record` takes them.
    default: ""
  allow-new:
    description: If `true`, a benchmark that fails on the base is reported as new, and is not judged.
    default: "false"
  base:
    description: The commit, branch or tag to compare with. By default, the one that the change goes on top of.
    default: ""
  comment:
    description: "If `true`, keeps the report in one comment on the pull request. Needs `pull-requests: write`."
    default: "false"
  comment-key:
    description: Tells this job's comment from those of others, as in a matrix. By default, the job's id.
    default: ""
  token:
    description: The token for the comment, and for fetching the base with its submodules and LFS files.
    default: ${{ github.token }}

outputs:
  status:
    description: 0 if the gate passed, 1 if it failed or is undecided, and 2 if something could not be compared.
    value: ${{ steps.publish.outputs.status }}
  report:
    description: The path of the report, in Markdown.
    value: ${{ steps.publish.outputs.report }}
  runs:
    description: The folder with the profiles, in `base` and `candidate`.
    value: ${{ steps.gate.outputs.runs }}

# An input reaches a script only as a variable, never as text that a shell reads.
runs:
  using: composite
  steps:
    - name: Install symsift and Valgrind
      shell: bash
      run: '"$GITHUB_ACTION_PATH/action/install"'

    - name: Fetch the base
      id: fetch
      shell: bash
      env:
        SYMSIFT_BASE: ${{ inputs.base }}
        SYMSIFT_TOKEN: ${{ inputs.token }}
      run: '"$GITHUB_ACTION_PATH/action/fetch"'

    - name: Compare
      id: gate
      shell: bash
      env:
        SYMSIFT_WORK: ${{ steps.fetch.outputs.work }}
        SYMSIFT_BASE: ${{ steps.fetch.outputs.base }}
        SYMSIFT_BUILD: ${{ inputs.build }}
        SYMSIFT_BENCHMARKS: ${{ inputs.benchmarks }}
        SYMSIFT_DIRECTORY: ${{ inputs.directory }}
        SYMSIFT_ALLOW_NEW: ${{ inputs.allow-new }}
        SYMSIFT_FAIL_ABOVE: ${{ inputs.fail-above }}
        SYMSIFT_THRESHOLDS: ${{ inputs.thresholds }}
        SYMSIFT_RULES: ${{ inputs.rules }}
        SYMSIFT_RECORD_OPTIONS: ${{ inputs.record-options }}
        SYMSIFT_OPTIONS: ${{ inputs.options }}
      run: '"$GITHUB_ACTION_PATH/action/gate"'

    - name: Publish, and pass or fail
      id: publish
      if: ${{ !cancelled() }}
      shell: bash
      env:
        SYMSIFT_STATUS: ${{ steps.gate.outputs.status }}
        SYMSIFT_REPORT: ${{ steps.gate.outputs.report }}
        SYMSIFT_COMMENT: ${{ inputs.comment }}
        SYMSIFT_COMMENT_KEY: ${{ inputs.comment-key }}
        SYMSIFT_TOKEN: ${{ inputs.token }}
      run: '"$GITHUB_ACTION_PATH/action/publish"'
