# Generates assets.c, the table of server/http/assets.h, with one #embed directive for each file.
set(content_type.css "text/css; charset=utf-8")
set(content_type.html "text/html; charset=utf-8")
set(content_type.js "text/javascript; charset=utf-8")
set(content_type.json "application/json")
set(content_type.png "image/png")
set(content_type.svg "image/svg+xml")

# Appends the array and the table entry that serve `file` at the URL path `path`.
function(add_asset file path)
  cmake_path(GET file EXTENSION LAST_ONLY extension)
  if(NOT DEFINED content_type${extension})
    message(FATAL_ERROR "${file}: ${CMAKE_CURRENT_FUNCTION_LIST_FILE} has no content type for "
                        "the extension \"${extension}\"")
  endif()
  string(MAKE_C_IDENTIFIER "${file}" array)
  string(APPEND asset_arrays
         "static const unsigned char ${array}[] = {\n#embed \"${PROJECT_SOURCE_DIR}/${file}\"\n};\n")
  string(APPEND asset_entries
         "    {\"${path}\", \"${content_type${extension}}\", ${array}, sizeof ${array}},\n")
  return(PROPAGATE asset_arrays asset_entries)
endfunction()

add_asset(api/openapi.json /openapi.json)
file(GLOB_RECURSE web_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} web/*)
list(FILTER web_files EXCLUDE REGEX "/\\.|~$") # hidden files and editors' backups
foreach(file IN LISTS web_files)
  string(REGEX REPLACE "^web|index\\.html$" "" path ${file})
  add_asset(${file} ${path})
endforeach()

file(CONFIGURE OUTPUT assets.c @ONLY CONTENT [[
#include "server/http/assets.h"

@asset_arrays@
const asset assets[] = {
@asset_entries@    {},
};
]])
