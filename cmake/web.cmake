# Builds the page's viewer, and embeds it in `target`, so that the program needs no toolchain to write a page.
function(sunfield_embed_page target)
    if(NOT SUNFIELD_WEB)
        sunfield_embed(${target} sunfield::page_part)
        return()
    endif()
    find_program(EMCMAKE emcmake REQUIRED)
    find_program(ESBUILD esbuild REQUIRED)
    set(source ${PROJECT_SOURCE_DIR}/src/web)
    set(built ${PROJECT_BINARY_DIR}/web)
    get_target_property(headers cereal::cereal INTERFACE_INCLUDE_DIRECTORIES)
    # Debian's Emscripten needs Debian's Node modules, which another Node would not look for.
    set(environment ${CMAKE_COMMAND} -E env NODE_PATH=/usr/share/nodejs)
    include(ExternalProject)
    ExternalProject_Add(sunfield_wasm
        SOURCE_DIR ${source}/wasm
        BINARY_DIR ${built}
        CONFIGURE_COMMAND ${environment} ${EMCMAKE} ${CMAKE_COMMAND} -G Ninja --log-level=WARNING <SOURCE_DIR>
                          -DHOST_HEADERS=${headers} -DCMAKE_COMPILE_WARNING_AS_ERROR=${CMAKE_COMPILE_WARNING_AS_ERROR}
        BUILD_COMMAND ${environment} ${CMAKE_COMMAND} --build .
        BUILD_BYPRODUCTS ${built}/viewer.js ${built}/viewer.wasm
        BUILD_ALWAYS ON
        INSTALL_COMMAND "")
    file(GLOB scripts CONFIGURE_DEPENDS ${source}/page/*.ts)
    add_custom_command(
        OUTPUT ${PROJECT_BINARY_DIR}/page.js
        COMMAND ${ESBUILD} ${source}/page/main.ts --bundle --minify --target=es2020 --log-level=warning
                --outfile=${PROJECT_BINARY_DIR}/page.js
        DEPENDS ${scripts}
        VERBATIM)
    sunfield_embed(${target} sunfield::page_part ${built}/viewer.js ${built}/viewer.wasm ${PROJECT_BINARY_DIR}/page.js
                   ${source}/page/page.html ${source}/page/page.css)
endfunction()
