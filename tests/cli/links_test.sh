#!/usr/bin/env bash
# Each relative link and picture of the manual leads to a file, and to a heading if it names one.
set -euo pipefail
cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../.."

# prose PAGE: without its code blocks
prose() { awk '/^```/ { code = !code; next } !code' "$1"; }

# anchors PAGE: its headings, spelled as GitHub does
anchors() { prose "$1" | sed -n 's/^#\+ //p' | tr '[:upper:] ' '[:lower:]-' | tr -cd '[:alnum:]_\n-'; }

# links PAGE
links() { prose "$1" | grep -oE '\]\([^)]+|src="[^"]+' | sed -E 's/^(\]\(|src=")//'; }

count=0 failures=0
for page in README.md docs/*.md docs/*/*.md tracks/README.md; do
    while read -r link; do
        [[ $link == *://* ]] && continue
        count=$((count + 1))
        file=$(dirname "$page")/${link%%#*}
        [[ $link == '#'* ]] && file=$page
        if [[ ! -e $file ]] || { [[ $link == *'#'* ]] && ! grep -qFx -- "${link#*#}" <(anchors "$file"); }; then
            echo "FAILED $page: $link leads nowhere"
            failures=$((failures + 1))
        fi
    done < <(links "$page")
done

for page in docs/*.md docs/*/*.md; do
    grep -qF "($page)" README.md && continue
    echo "FAILED README.md does not list $page"
    failures=$((failures + 1))
done

echo "links: $count, failures: $failures"
((count > 0 && failures == 0))
