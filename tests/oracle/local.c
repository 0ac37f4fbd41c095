#include "tests/oracle/local.h"

#include "engine/query/local_proof.h"

bool is_proved_locally(const Network *network, const Property *property)
{
    g_autofree char *reason = NULL;
    g_autoptr(Program) program = program_new(network, property, &reason);
    Run run;
    run_init(&run, &(SearchSettings){0}, NULL);
    g_autoptr(LocalProof) proof = local_proof_new(&run, program, property);
    return proof && local_proof_advance(proof, 100000);
}
