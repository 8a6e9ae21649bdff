name: knockon
description: Fails a change that breaks a site, violates a rule of knockon.toml or weakens its tests.
inputs:
  base:
    description: What to compare with. By default the base of the pull request or merge group, or the commit before a push.
    default: ''
  root:
    description: The directory to analyse.
    default: .
  gates:
    description: Which of diff, check and audit to run.
    default: diff check audit
  strict:
    description: With true, also fails when something could not be checked.
    default: 'false'
outputs:
  base:
    description: The revision that was compared with.
    value: ${{ steps.gates.outputs.base }}
  sarif:
    description: A directory of SARIF files. Empty if a gate could not run.
    value: ${{ steps.gates.outputs.sarif }}
runs:
  using: composite
  steps:
    # In the action's own directory, so that nothing of the analysed repository configures npm.
    - name: Build knockon
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        npm ci --include=dev --no-audit --no-fund
        mkdir -p "$RUNNER_TEMP/knockon-bin"
        ln -sf "$PWD/dist/knockon.js" "$RUNNER_TEMP/knockon-bin/knockon"
        echo "$RUNNER_TEMP/knockon-bin" >>"$GITHUB_PATH"
    - name: Run the gates
      id: gates
      shell: bash
      env:
        BASE: ${{ inputs.base || (github.base_ref && format('origin/{0}', github.base_ref)) || github.event.merge_group.base_sha || github.event.before }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
        ROOT: ${{ inputs.root }}
        GATES: ${{ inputs.gates }}
        STRICT: ${{ inputs.strict }}
      run: bash "$GITHUB_ACTION_PATH/clients/github/gates.sh"
