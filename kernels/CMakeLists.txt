spinbench_kernel(core)
spinbench_kernel(lattice)
spinbench_kernel(probe)

spinbench_kernel(ea-binary INTERLEAVED)
spinbench_kernel(ea-gaussian INTERLEAVED)
spinbench_kernel(heisenberg INTERLEAVED)
spinbench_kernel(vpi INTERLEAVED)

spinbench_kernel(spinor)
spinbench_kernel(dirac)
spinbench_kernel(spinor-blas)
spinbench_kernel(sweep3d)
