# Writes the C++ file OUTPUT, which holds the text of each of FILES under its name.
set(text "#include <string_view>\n\nnamespace sunfield::gl {\n\nstd::string_view shader_source(std::string_view name) {\n")
foreach(path IN LISTS FILES)
    cmake_path(GET path FILENAME name)
    file(READ ${path} source)
    string(APPEND text "    if (name == \"${name}\") return R\"glsl(${source})glsl\";\n")
endforeach()
file(WRITE ${OUTPUT} "${text}    return {};\n}\n\n}\n")
