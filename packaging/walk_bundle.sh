#!/usr/bin/env bash
# Uses a Linux bundle as a curator with no Python and an empty home folder: open the example, decide, export, reopen.
# Needs Debian's xvfb, xauth, openbox, xdotool and imagemagick. Screenshots and exports are left in the second folder.
set -euo pipefail
[ $# = 2 ] || { echo "usage: $0 BUNDLE_FOLDER NEW_FOLDER" >&2; exit 2; }
[ -n "${ON_OWN_DISPLAY:-}" ] || ON_OWN_DISPLAY=1 exec xvfb-run -a -s "-screen 0 1440x900x24" "$0" "$@"

program=$(realpath "$1/go-curator")
mkdir "$2" "$2/home"
out=$(realpath "$2")
bare=(env -i "HOME=$out/home" PATH=/nonexistent "DISPLAY=$DISPLAY" "XAUTHORITY=$XAUTHORITY")

ticks() { awk '{ print $14 + $15 }' "/proc/$window/stat"; }
settle() { # Until the window's process has all but rested for a second.
    local before=-9
    while (($(ticks) - before > 1)); do before=$(ticks); sleep 1; done
}
start() {
    "${bare[@]}" "$program" "$@" &
    window=$!
    until xdotool search --onlyvisible --name "GO Curator" &>/dev/null; do kill -0 "$window" && sleep 1 || exit 1; done
    settle
}
press() { for key; do xdotool key "$key"; settle; done; }
enter() { xdotool type "$1"; settle; press Return; }
photograph() { import -window root "$out/$1.png"; }
quit() { xdotool key ctrl+q; timeout 30 tail --pid="$window" -f /dev/null; wait "$window"; }
annotations() { grep -v '^!' "$out/$1"; }

HOME=$out openbox &
trap 'kill $(jobs -p) 2>/dev/null' EXIT

start --example
press j a
photograph 1-form
press Return w ctrl+e
enter $'A. Curator\tWB'
photograph 2-export
press Return
enter "$out/first.gaf"
quit

start
press ctrl+3
photograph 3-reopened
press ctrl+e Return
enter "$out/second.gaf"
press F1
photograph 4-manual
press Escape
quit

"${bare[@]}" "$program" validate "$out/first.gaf"
[ "$(annotations first.gaf | wc -l)" = 1 ]
diff <(annotations first.gaf) <(annotations second.gaf)
echo "The annotation was exported, is valid, and was there after reopening."
