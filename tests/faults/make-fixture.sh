#!/bin/sh
# Builds a database and its exports in the current format, from invented data, beside this script.
# Usage: make-fixture.sh PATH_TO_TRACKER. Needs sqlite3 and curl.
# Never rebuild the files of a released format: they stand for what users have.
set -eu
binary=$(realpath "${1:?give the path of the tracker binary}")
here=$(dirname "$(realpath "$0")")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
unset TRACKER_TOURNAMENT
tracker() { "$binary" --db made.db "$@"; }

cat > league.csv <<END
date,home,away,score
2026-03-01,Otters,Herons,2-1
2026-03-08,Herons,Badgers,0-0
2026-03-15,Badgers,Otters,1-3
2026-03-22,Herons,Otters,5-0
END
tracker import league.csv -t league
tracker match edit 2 --score 0-2
tracker match remove 4 --yes

cat > rules.json <<END
{"name": "long-shots", "rules": [
  {"name": "win", "type": "match", "event": "win", "points": 2},
  {"name": "long shot", "type": "particular", "event": "score",
   "condition": {"distance": "+25m"}, "value_factor": "x2"}
], "tiebreakers": ["goal_difference", "lots"]}
END
tracker rules add long-shots rules.json
tracker tournament add cup --name "River Cup" --rules long-shots --records goals,cards
tracker match add Lions Tigers -t cup --date 2026-06-13
tracker player add "Ana Ruiz" --team Lions
tracker fan add Noor --team Lions --follows "Ana Ruiz" --happiness 3
tracker fan add Luc --team Tigers --fanaticism 2 --happiness 10
game="-t cup --team Lions --against Tigers"
tracker goal add $game --player "Ana Ruiz" --minute 12 --distance 28m
tracker fan upset Noor --by 1 --reason "lost her scarf"
tracker fan set-fanaticism Luc 3
tracker goal add $game --player "Ana Ruiz" --minute 45+2 --distance 11m --penalty
tracker card add $game --player "Kit Shaw" --minute 50
game="-t cup --team Tigers --against Lions"
tracker goal add $game --player "Mei Tan" --minute 70 --distance 6m
tracker card add $game --player "Jo Park" --minute 88 --red
tracker match finish 5
tracker match add Bears Wolves -t cup --date 2026-06-14 --score 0-0
tracker tournament deduct cup --team Tigers --points 1 --reason "late arrival"
tracker tournament lots cup --order Wolves,Bears

tracker tournament add day --name "Cup Day" --ban-after 2
tracker tournament draw day --teams Hares,Kites,Moles,Newts,Owls,Voles --groups 2 --advance 2
tracker tournament plan day --start "2026-06-20 10:00" --pitches 2 --halves 2x10 --zone Europe/London
tracker stage edit final -t day --name "Grand final"
tracker match finish 7 --score 1-0
tracker match finish 8 --score 2-2
tracker match forfeit 9 --by away
tracker match finish 11 --score 0-4
tracker tournament withdraw day Kites --results keep

for age in u8 u10; do
    tracker tournament add $age --separate-teams --match-minutes 20
    tracker tournament draw $age --teams Hares,Kites,Moles
done
tracker festival add youth --name "Youth Day" --tournaments u8,u10
tracker festival plan youth --start "2026-06-21 09:00" --pitches 2 --referees Sam,Ira --break 09:20-10:00
tracker festival edit youth --notice "Park on the grass"
tracker tournament edit u8 --hide-tables
tracker match add Hares Parents -t u10 --friendly --score 4-1 --half-time 1-1
tracker tournament deduct u10 --team Moles --points 2 --reason "no bibs"

# The organiser's link, and a change in the site's log with its receipt.
"$binary" --db made.db serve --share day --listen 127.0.0.1:0 > served &
server=$!
trap 'kill $server 2>/dev/null || true; rm -rf "$work"' EXIT
until grep -q /join/ served; do kill -0 $server; sleep 0.1; done
visit() { curl --noproxy '*' -fsS -o /dev/null -b jar -c jar "$@"; }
visit "$(grep /join/ served)"
visit "$(head -n 1 served)/tournaments/day/manage/delay" -d "key=fixture&minutes=15"
kill $server
wait $server || true

format=$(sqlite3 made.db "SELECT max(version) FROM _sqlx_migrations")
sqlite3 made.db "UPDATE sources SET origin = '/fixture/league.csv'; VACUUM"
tracker check
for slug in cup league day u10; do
    tracker export -t $slug > "$here/format-$format-$slug.json"
done
cp made.db "$here/format-$format.db"
