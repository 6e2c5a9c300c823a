# Sums an lcov trace of engine/ by folder: the lines that ran, of those that hold code.
function report(name, ran, all) { printf "%-10s %6d of %6d lines %6.1f%%\n", name, ran, all, 100 * ran / all }

BEGIN { FS = "[:,]" }
/^SF:/ {
  folder = $0
  sub(/.*\/engine\//, "", folder)
  sub(/\/.*/, "", folder)
}
/^DA:/ {
  if (!lines[folder]++) folders[++count] = folder
  if ($3 > 0) reached[folder]++
}
END {
  for (i = 1; i <= count; i++) {
    report(folders[i], reached[folders[i]], lines[folders[i]])
    total_reached += reached[folders[i]]
    total_lines += lines[folders[i]]
  }
  report("total", total_reached, total_lines)
}
