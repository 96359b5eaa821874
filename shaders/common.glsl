#version 430 core
// The start of every shader.

uniform float u_scale; // pixel density
uniform float u_exaggeration;
