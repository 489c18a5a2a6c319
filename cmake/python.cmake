# The Python package and the QGIS plugin. In the build's folder, python/ is ready to be put on PYTHONPATH.
file(GLOB plugin_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/python python/sunfield_qgis/*.*)
list(TRANSFORM plugin_files PREPEND ${PROJECT_SOURCE_DIR}/python/ OUTPUT_VARIABLE plugin_paths)
add_custom_command(
    OUTPUT sunfield_qgis.zip
    COMMAND ${CMAKE_COMMAND} -E chdir ${PROJECT_SOURCE_DIR}/python
            ${CMAKE_COMMAND} -E tar cf ${PROJECT_BINARY_DIR}/sunfield_qgis.zip --format=zip ${plugin_files}
    DEPENDS ${plugin_paths}
    VERBATIM)
add_custom_target(qgis_plugin ALL DEPENDS sunfield_qgis.zip)

if(NOT SUNFIELD_PYTHON)
    return()
endif()
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 REQUIRED CONFIG)

file(GLOB module_sources CONFIGURE_DEPENDS src/python/*.cpp)
Python_add_library(sunfield_python MODULE WITH_SOABI ${module_sources})
target_include_directories(sunfield_python PRIVATE src)
target_link_libraries(sunfield_python PRIVATE sunfield_json pybind11::headers)
# It holds the whole library, and shows none of it to the other modules of the process.
target_link_options(sunfield_python PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(sunfield_python PROPERTIES
    OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY python/sunfield CXX_VISIBILITY_PRESET hidden)

file(GLOB package_files CONFIGURE_DEPENDS python/sunfield/*.*)
foreach(path IN LISTS package_files)
    cmake_path(GET path FILENAME name)
    configure_file(${path} python/sunfield/${name} COPYONLY)
endforeach()
