# Copies the header INPUT to OUTPUT, with its includes spelt as they are installed.
file(READ ${INPUT} text)
string(REPLACE "#include \"framework/" "#include \"battlecalc/" text "${text}")
file(WRITE ${OUTPUT} "${text}")
