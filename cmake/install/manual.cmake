# Writes the manual page OUTPUT from TEMPLATE and from the --help of PROGRAM.
cmake_minimum_required(VERSION 4.4)
execute_process(COMMAND ${PROGRAM} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)

# The commands follow the usage and the summary.
if(NOT help MATCHES "\n\n([^\n]+)\n(\nfewest .*)\n$")
  message(FATAL_ERROR "The layout of --help does not match the pattern in ${CMAKE_CURRENT_LIST_FILE}")
endif()
set(SUMMARY "${CMAKE_MATCH_1}")
string(REPLACE "\\" "\\e" COMMANDS "${CMAKE_MATCH_2}")
string(REGEX REPLACE "\n(fewest [^\n]+)\n  " "\n.SS \\1\n" COMMANDS "${COMMANDS}")
string(REGEX REPLACE "\n  (--[^ ]+)( ?[^ ]*) +" "\n.TP\n\\\\fB\\1\\\\fI\\2\\\\fR\n" COMMANDS "${COMMANDS}")
string(REPLACE "\n\n" "\n" COMMANDS "${COMMANDS}")
string(REPLACE "-" "\\-" COMMANDS "${COMMANDS}")
string(STRIP "${COMMANDS}" COMMANDS)

configure_file(${TEMPLATE} ${OUTPUT} @ONLY)
file(TOUCH ${OUTPUT})
