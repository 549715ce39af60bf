#!/bin/sh
# Lists GO Curator among this user's applications. Run it again after moving the folder.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
case $here in *[\"\`\$\\%]*)
    printf '%s\n' "A menu entry cannot name $here. Move the folder to a path without \" \` \$ \\ or %." >&2
    exit 1
esac
menu=${XDG_DATA_HOME:-$HOME/.local/share}/applications
mkdir -p "$menu"
{
    grep -v -e '^Exec=' -e '^Icon=' "$here/go-curator.desktop"
    printf 'Exec="%s/go-curator" %%F\nIcon=%s/go-curator.png\n' "$here" "$here"
} > "$menu/go-curator.desktop"
echo "Added $menu/go-curator.desktop; delete that file to take GO Curator off the menu."
