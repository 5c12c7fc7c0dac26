export default {"argv": ["ol"], "env": {}}
