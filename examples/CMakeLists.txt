# A project of your own that uses Sunfield: the installed one, or with -DSUNFIELD_GIT=URL, one built from its source.
cmake_minimum_required(VERSION 3.25)
project(my_program LANGUAGES CXX)

if(SUNFIELD_GIT)
    include(FetchContent)
    FetchContent_Declare(sunfield GIT_REPOSITORY ${SUNFIELD_GIT} GIT_TAG main)
    FetchContent_MakeAvailable(sunfield)
else()
    find_package(sunfield REQUIRED)
endif()

add_executable(my_program library.cpp)
target_link_libraries(my_program PRIVATE sunfield::sunfield)
