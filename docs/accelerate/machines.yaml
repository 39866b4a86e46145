compute_environment: LOCAL_MACHINE
distributed_type: MULTI_GPU
num_machines: 2
num_processes: 8  # the GPUs of all machines
main_process_port: 29500
rdzv_backend: static
mixed_precision: bf16
