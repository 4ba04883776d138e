#compdef ompiup
_ompiup() {
  local -a answer candidates
  local row
  answer=("${(@f)$(ompiup complete -- "${(j: :)words[1,CURRENT-1]} $PREFIX" 2>/dev/null)}")
  for row in "${(@)answer[2,-1]}"; do
    candidates+=("${${${row//:/\\:}%$'\t'}/$'\t'/:}")
  done
  if (($#candidates)); then
    _describe -t values ompiup candidates
  elif [[ $answer[1] == files ]]; then
    compset -P '*='
    _files
  else
    return 1
  fi
}

if [[ $funcstack[1] == _ompiup ]]; then
  _ompiup "$@"
else
  compdef _ompiup ompiup
fi
