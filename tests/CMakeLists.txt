find_package(GTest REQUIRED)
find_package(Iconv REQUIRED)
find_package(X11 REQUIRED)
include(GoogleTest)

add_compile_options($<$<CONFIG:Release>:-O1>)  # The tests then build sooner.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # Once std::string is precompiled, GCC 12 warns inside it wherever a long literal is appended.
    add_compile_options(-Wno-array-bounds -Wno-stringop-overread -Wno-stringop-overflow)
endif()

# This holds what several test programs share. The fuzzer's main file is here so that the compiler and the lint check it.
file(GLOB_RECURSE helpers CONFIGURE_DEPENDS *.cpp)
list(FILTER helpers EXCLUDE REGEX "(_test|/public_api|/keep_loaded)\\.cpp$")
add_library(test_support STATIC ${helpers} ../tools/fuzz.cpp)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC
    sunfield::sunfield sunfield_desktop GDAL::GDAL OpenEXR::OpenEXR nlohmann_json::nlohmann_json
    PkgConfig::glesv2 X11::X11 X11::Xtst GTest::gmock_main)
target_compile_definitions(test_support PUBLIC
    SUNFIELD_ROOT="${PROJECT_SOURCE_DIR}" SUNFIELD_PROGRAM="$<TARGET_FILE:sunfield_cli>")
target_precompile_headers(test_support PRIVATE ${common_headers} <gmock/gmock.h>)
set(keep_loaded $<$<CONFIG:Debug>:${CMAKE_CURRENT_SOURCE_DIR}/support/keep_loaded.cpp>)
target_sources(sunfield_cli PRIVATE ${keep_loaded})

# Each folder that holds a NAME_test.cpp is one program, such as study_tests.
add_custom_target(sunfield_tests ALL)
add_dependencies(sunfield_tests sunfield_cli library_example scene_bench town)
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
list(TRANSFORM folders REPLACE "/.*" "")
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
    add_executable(${folder}_tests ${sources} ${keep_loaded})
    target_link_libraries(${folder}_tests PRIVATE test_support)
    target_precompile_headers(${folder}_tests REUSE_FROM test_support)
    add_dependencies(sunfield_tests ${folder}_tests)
    gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
endforeach()

target_link_libraries(growth_tests PRIVATE TBB::tbb)
target_link_libraries(import_tests PRIVATE Iconv::Iconv ${ASSIMP_LIBRARY} ${DRACO_LIBRARY} meshoptimizer::meshoptimizer)

# The examples of the contributors' page are compiled from it, so that they stay true.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ../docs/contributing.md)
file(READ ../docs/contributing.md page)
string(REGEX MATCHALL "```cpp[^`]*" examples "${page}")
string(REPLACE ";```cpp" "" examples ";${examples}")
string(REPLACE "namespace sunfield {" "namespace sunfield::manual {" examples "${examples}")
file(GENERATE OUTPUT contributing_examples.cpp CONTENT "${examples}")
target_sources(study_tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/contributing_examples.cpp)

# This program was written against the first release, and sees only the public headers.
add_executable(released_program released/public_api.cpp)
target_link_libraries(released_program PRIVATE sunfield::sunfield)
target_sources(released_program PRIVATE ${keep_loaded})
add_dependencies(sunfield_tests released_program)

# These drive a browser. They need the packages of package.json, which ./run test installs. conda-forge has no
# Chromium, so on a system without one they are listed as not run.
find_program(chromium NAMES chromium chromium-browser google-chrome NO_CACHE)
if(NOT chromium)
    message(WARNING "The tests of the web page will not run, since there is no Chromium on the path.")
endif()
file(GLOB scripts CONFIGURE_DEPENDS web/*.test.js)
foreach(script IN LISTS scripts)
    cmake_path(GET script STEM name)
    add_test(NAME Web.${name} COMMAND node --test-reporter=spec ${script})
    set_tests_properties(Web.${name} PROPERTIES ENVIRONMENT SUNFIELD=$<TARGET_FILE:sunfield_cli> COST 100
        DISABLED $<NOT:$<BOOL:${chromium}>>)
endforeach()

# These use the Python package and the QGIS plugin. A file whose tests are all skipped makes pytest exit with 5.
file(GLOB scripts CONFIGURE_DEPENDS python/test_*.py)
foreach(script IN LISTS scripts)
    string(REGEX REPLACE ".*/test_(.*)\\.py" "Python.\\1" name ${script})
    add_test(NAME ${name} COMMAND ${Python_EXECUTABLE} -m pytest --quiet ${script})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 5 COST 50 DISABLED $<NOT:$<BOOL:${SUNFIELD_PYTHON}>>
        ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python;SUNFIELD_BUILD=${PROJECT_BINARY_DIR}")
endforeach()

# These use the program from the shell, as the manual and the package do.
string(TOUPPER "CMAKE_CXX_FLAGS_${CMAKE_BUILD_TYPE}" flags)
foreach(name install manual)
    add_test(NAME Shell.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/scripts/${name}.test.sh ${PROJECT_BINARY_DIR} ${${flags}})
    set_tests_properties(Shell.${name} PROPERTIES COST 100)
endforeach()
