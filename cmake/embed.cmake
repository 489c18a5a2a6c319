# Puts files inside a program. Included, it defines the functions; run as a script, it writes the C++ file OUTPUT,
# whose FUNCTION returns the bytes of each of FILES by its name.
if(CMAKE_SCRIPT_MODE_FILE)
    string(REGEX MATCH "(.*)::(.*)" _ ${FUNCTION})
    set(text "#include <string_view>\n\nnamespace ${CMAKE_MATCH_1} {\n\n")
    string(APPEND text "std::string_view ${CMAKE_MATCH_2}([[maybe_unused]] std::string_view name) {\n")
    foreach(path IN LISTS FILES)
        cmake_path(GET path FILENAME name)
        file(SIZE ${path} size)
        file(READ ${path} digits HEX)
        string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${digits}")
        string(APPEND text "    if (name == \"${name}\") return {\"${bytes}\", ${size}};\n")
    endforeach()
    file(WRITE ${OUTPUT} "${text}    return {};\n}\n\n}\n")
    return()
endif()

function(sunfield_embed target function)
    string(MAKE_C_IDENTIFIER ${function} name)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
    add_custom_command(
        OUTPUT ${output}
        COMMAND ${CMAKE_COMMAND} "-DFILES=${ARGN}" -DFUNCTION=${function} -DOUTPUT=${output}
                -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
        DEPENDS ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
        VERBATIM)
    set_source_files_properties(${output} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings SKIP_PRECOMPILE_HEADERS ON)
    target_sources(${target} PRIVATE ${output})
endfunction()

function(sunfield_embed_shaders target root)
    file(GLOB shaders CONFIGURE_DEPENDS ${root}/src/render/shaders/*.glsl)
    sunfield_embed(${target} sunfield::gl::shader_source ${shaders})
endfunction()
