// Package newmodel tests that a learning model needs nothing but its definition. It has a test program of its own, so
// that no other test sees the model that it registers.
package newmodel
