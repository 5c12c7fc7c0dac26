from openloops.core.text import word_set

# The published figures come from these repositories, so no test may depend on them.
HELD_OUT = word_set("""
    ClusterCockpit/cc-backend daviswhitehead/chef-chopsky twardoch/twat-search
    flop-labs/technocore-chat specstoryai/getspecstory savekirk/session-bridge ArthurLepla/Sankey
    nakamura-shuta/tij hpm27/agente-bsc-rag
""")
