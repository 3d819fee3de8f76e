cmake_minimum_required(VERSION 3.25)
project(Orbit LANGUAGES CXX)

if(NOT TARGET Framewalk::core)
    find_package(Framewalk REQUIRED)
endif()

add_library(orbit MODULE orbit.cpp)
target_link_libraries(orbit PRIVATE Framewalk::core)
