name: Brunch verify
description: Judges a branch. Do its tests fail without its code, do they bite, was a check weakened, and do the checks pass?

inputs:
  ref:
    description: The commit to judge.
    default: HEAD
  base:
    description: What it is to be merged into. By default the pull request's base, or else the default branch.
    default: ""
  min-killed:
    description: The share of mutants, in percent, that tests must kill.
    default: "60"
  allow:
    description: Files and folders in which a test or a check is weakened on purpose, one on each line.
    default: ""
  confine:
    description: Whether tests run in a sandbox (auto, on or off).
    default: auto
  trust:
    description: With "true", the base's brunch.yaml is trusted.
    default: "false"
  working-directory:
    description: A folder of the repository.
    default: .

runs:
  using: composite
  steps:
    - name: Build Brunch
      shell: bash
      working-directory: ${{ github.action_path }}
      run: npm ci --include=dev --no-audit --no-fund
    - name: Verify
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      # Inputs reach the script as variables, so that none can become a part of it.
      env:
        REF: ${{ inputs.ref }}
        BASE: ${{ inputs.base || github.base_ref || github.event.repository.default_branch }}
        MIN_KILLED: ${{ inputs.min-killed }}
        ALLOW: ${{ inputs.allow }}
        CONFINE: ${{ inputs.confine }}
        TRUST: ${{ inputs.trust }}
      run: |
        flags=("--min-killed=$MIN_KILLED" "--confine=$CONFINE")
        if [ -n "$BASE" ]; then flags+=("--base=$BASE"); fi
        if [ "$TRUST" = true ]; then flags+=(--yes); fi
        while read -r path; do
          if [ -n "$path" ]; then flags+=("--allow=$path"); fi
        done <<<"$ALLOW"
        node "$GITHUB_ACTION_PATH/apps/brunch-cli/bin/brunch.js" verify "${flags[@]}" -- "$REF"
