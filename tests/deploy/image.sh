#!/usr/bin/env bash
# Builds the Dockerfile with buildah, which needs root but no container engine and no registry:
# the base images are made from this machine's Debian mirror and its micromamba. run-image.sh then
# runs the result.
((EUID == 0)) || exec sudo "$0"
# shellcheck source=tests/deploy/common.sh
source "$(dirname "$0")/common.sh"
require_debian buildah:buildah mmdebstrap:mmdebstrap curl:curl jq:jq procps:pgrep

export BUILDAH_ISOLATION=chroot CONTAINERS_STORAGE_CONF=$temporary_directory/storage.conf
printf '[storage]\ndriver = "vfs"\ngraphroot = "%s"\nrunroot = "%s"\n' \
    "$temporary_directory/images" "$temporary_directory/run" >"$CONTAINERS_STORAGE_CONF"

# shellcheck disable=SC2016
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Codename: bookworm' | sed -n 1p)
run_logged base mmdebstrap --variant=apt bookworm "$temporary_directory/base.tar" ${mirror:+"$mirror"}
base=$(buildah from scratch)
run_logged base buildah add "$base" "$temporary_directory/base.tar" /
run_logged base buildah config --env PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin \
    "$base"
# The build must trust the certificate authorities that this machine's administrator has added.
run_logged base buildah copy "$base" /usr/local/share/ca-certificates{,}
run_logged base buildah commit --rm "$base" localhost/base:12

require_micromamba gcc cmake
micromamba_image=$(buildah from scratch)
run_logged base buildah copy "$micromamba_image" "$(realpath "$(command -v micromamba)")" /bin/micromamba
run_logged base buildah commit --rm "$micromamba_image" localhost/micromamba

run_logged build buildah build --pull-never --format docker --build-arg BASE=localhost/base:12 \
    --build-arg MICROMAMBA=localhost/micromamba --tag localhost/fewest "$root"
report_success "buildah builds the Dockerfile"
"$checks_directory/run-image.sh" localhost/fewest
