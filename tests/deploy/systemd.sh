#!/usr/bin/env bash
# systemd.sh DIRECTORY: checks the unit and the maintainer scripts of the package in DIRECTORY.
# shellcheck source=tests/deploy/common.sh
source "$(dirname "$0")/common.sh"
require_debian systemd:systemd-analyze
enter_namespaces "$0" "$@"
extracted=$1 unit=$1/usr/lib/systemd/system/fewest.service
cd "$temporary_directory"

# A misspelt setting is only a warning, so the output must be empty too.
assert_equal "systemd-analyze verify" "$(systemd-analyze verify --root="$extracted" \
    --recursive-errors=no --man=no "$unit" 2>&1 || echo "exit $?")" ""

# The threshold is in tenths: 1.5, on a scale on which an ordinary service has 9.6.
run_logged security systemd-analyze security --offline=true --threshold=15 "$unit"
report_success "$(grep -o 'Overall exposure.*[0-9]' security.log)"

# list_systemctl_calls POLICY_STATUS SCRIPT ARGUMENT...
# Runs a maintainer script with a mock systemctl, and a policy-rc.d that exits with POLICY_STATUS.
list_systemctl_calls() {
    mkdir -p bin usr/sbin
    printf '#!/bin/sh\necho "$*"\n' >bin/systemctl
    printf '#!/bin/sh\nexit %d\n' "$1" >usr/sbin/policy-rc.d
    chmod +x bin/systemctl usr/sbin/policy-rc.d
    DPKG_ROOT=$PWD PATH=$PWD/bin:$PATH "$extracted/DEBIAN/$2" "${@:3}" 2>/dev/null | paste -sd ,
}

# In this mount namespace only, systemd appears to be running.
mount --types tmpfs tmpfs /run
mkdir -p /run/systemd/system
assert_equal "an upgrade restarts a running service" \
    "$(list_systemctl_calls 0 postinst configure 1.0.0)" \
    "--system daemon-reload,try-restart fewest.service"
assert_equal "policy-rc.d can forbid the restart" \
    "$(list_systemctl_calls 101 postinst configure 1.0.0)" "--system daemon-reload"
assert_equal "removal stops and disables the service" "$(list_systemctl_calls 0 prerm remove)" \
    "stop fewest.service,disable fewest.service"
