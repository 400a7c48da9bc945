# shellcheck shell=bash
# Sourced by the scripts that need Node. It puts Node 22 or later on PATH and
# defines npm_tools and conda_tool. What they install is cached outside the tree.

ci_cache=${XDG_CACHE_HOME:-$HOME/.cache}/open-memex-ci
mkdir -p "$ci_cache"

# once DIR WHAT COMMAND... runs COMMAND unless DIR already holds WHAT. The stamp
# is written last, so an interrupted install is done again.
once() {
	local dir=$1 what=$2
	shift 2
	(
		if command -v flock >/dev/null; then flock 9; fi
		[ "$(cat "$dir/.installed" 2>/dev/null)" = "$what" ] && exit 0
		echo "installing $what" >&2
		rm -rf "$dir"
		"$@" >&2 && echo "$what" >"$dir/.installed"
	) 9>"$dir.lock"
}

# npm_tools NAME PACKAGE@VERSION... installs the packages in $ci_cache/NAME and
# puts their commands on PATH.
npm_tools() {
	local dir=$ci_cache/$1
	shift
	once "$dir" "$*" npm install --prefix "$dir" --save-exact --no-audit --no-fund --loglevel error "$@" || return
	PATH=$dir/node_modules/.bin:$PATH
}

# conda_tool NAME VERSION does the same for a program from conda-forge.
conda_tool() {
	local dir=$ci_cache/$1
	once "$dir" "$1=$2" micromamba create --quiet --yes --prefix "$dir" --channel conda-forge "$1=$2" || return
	PATH=$dir/bin:$PATH
}

# debian_tool COMMAND PACKAGE... installs Debian's packages, unless the command is there.
debian_tool() {
	command -v "$1" >/dev/null && return
	shift
	local sudo=
	[ "$(id -u)" = 0 ] || sudo=sudo
	(
		flock 9
		$sudo apt-get update --quiet=2
		$sudo env DEBIAN_FRONTEND=noninteractive apt-get install --quiet=2 --yes --no-install-recommends "$@" >/dev/null
	) 9>"$ci_cache/apt.lock"
}

if ! node -e 'process.exit(parseInt(process.versions.node) >= 22 ? 0 : 1)' 2>/dev/null; then
	if [ ! -x "$ci_cache/nodejs/bin/node" ] && ! command -v micromamba >/dev/null; then
		echo "error: this needs Node 22 or later, or micromamba to install it" >&2
		exit 1
	fi
	conda_tool nodejs 26.10.0 || exit
fi
export PATH
